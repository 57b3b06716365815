-- How much of the long proofs to run. Make WHOLE true for all of them, and for their figures.

local WHOLE = false

local share = { isWhole = WHOLE }

-- The first count in an ordinary run, and the second in a whole one.
function share.of(some, all)
  return WHOLE and all or some
end

function share.report(format, ...)
  if WHOLE then print(format:format(...)) end
end

return share
