"""A Tiled map with a little of everything, written as Tiled never would."""

import base64
import gzip
import struct

from support import png

SKY = base64.b64encode(gzip.compress(struct.pack("<96I", *[0] * 23, 3, *[0] * 72), mtime=0))
GROUND = " 01, 2," + ",".join("0" * 10) + (",\n" + ",".join("0" * 12)) * 7

WORLD = f"""\ufeff<?xml version="1.0" encoding="UTF-8"?>
<!-- é -->
<map version="1.10" orientation="orthogonal" width="12" height="8" tilewidth="8" tileheight="8"
     nextlayerid="5" nextobjectid="5" future="&lt;yes>">
 <editorsettings><export target="x.csv" format="csv"/></editorsettings>
 <tileset firstgid="1" name="sprites" tilewidth="8" tileheight="8" tilecount="24" columns="8">
  <image source="sprites.png" width="64" height="24"/>
  <tile id="7" probability="0"/>
 </tileset>
 <tileset firstgid="25" source="art/more.tsx"/>
 <layer id='1' name = 'ground' width='12' height='8'>
  <data encoding="csv">
{GROUND}
</data>
 </layer>
 <group id="2" name="far">
  <?mine keep this?>
  <layer id="3" name="sky" width="12" height="8">
   <data encoding="base64" compression="gzip">
    {SKY.decode()}
   </data>
  </layer>
 </group>
 <objectgroup id="4" name="things">
  <object id="1" name="door" class="gate" x="16" y="16" width="8" height="8" mine="yes">
   <properties><property name="note"><![CDATA[two
lines]]></property></properties>
  </object>
  <object id="2" gid="2" x="8" y="40" width="8" height="8"/>
  <object id="3" x="64" y="40" width="16" height="8" rotation="90"/>
  <object id="4" template="art/lamp.tx" x="80" y="8"/>
 </objectgroup>
</map>
<!-- the end -->"""

TILESET = """<?xml version="1.0"?>
<tileset name="more" tilewidth="8" tileheight="8">
 <image source="more.png"/> <!-- kept -->
 <transformations hflip="0" vflip="0" rotate="1"/>
 <wangsets>
  <wangset name="water" type="corner" tile="-1">
   <wangcolor name="water" color="#0000ff" tile="-1" probability="1"/>
   <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="1" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="2" wangid="0,0,0,1,0,1,0,0"/>
  </wangset>
 </wangsets>
</tileset>
"""


def tiled_files():
    """All but sprites.png, which it takes to be 64 x 24."""
    return {
        "world.tmx": WORLD.replace("\n", "\r\n"),
        "art/more.tsx": TILESET,
        "art/more.png": png([[(0, 0, 255, 255)] * 32] * 32),
        "art/lamp.tx": '<template><object type="lamp" width="4" height="4"><ellipse/></object></template>',
    }
