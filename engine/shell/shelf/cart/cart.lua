return { title = "Cairn" }
