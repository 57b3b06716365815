return { title = "Cairn", touchPad = false }
