"""Prints libpng's stock settings without the features that formats/png.c has no use for.

Usage: png_features.py pnglibconf.h.prebuilt
"""

import re
import sys
from pathlib import Path

CHUNKS = """bKGD cHRM cICP cLLI eXIf gAMA hIST iCCP iTXt mDCV oFFs pCAL pHYs sBIT sCAL
    sPLT sRGB tEXt tIME zTXt"""
FEATURES = """ALPHA_MODE BACKGROUND BGR COLORSPACE COMPRESSED_TEXT EXPAND_16 GAMMA INVERT
    INVERT_ALPHA PACKSWAP PROGRESSIVE_READ QUANTIZE RGB_TO_GRAY SHIFT SIMPLIFIED_.* STRIP_16_TO_8
    STRIP_ALPHA SWAP SWAP_ALPHA TEXT USER_TRANSFORM.* WRITE_INTERLACING"""

unused = "|".join(CHUNKS.split() + FEATURES.split())
stock = Path(sys.argv[1]).read_text()
print(re.sub(f"#define PNG_(READ_|WRITE_)?({unused})_SUPPORTED", "", stock))
