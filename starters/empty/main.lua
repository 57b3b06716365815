-- Runs once, at the start.
function init() end

-- Runs 60 times a second, to move things.
function update() end

-- Runs after each update, to show them.
function draw()
  clear(0)
end
