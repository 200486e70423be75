<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="scenery" tilewidth="48" tileheight="48" tilecount="6" columns="6">
 <tileoffset x="-16" y="0"/>
 <image source="scenery.png" width="288" height="48"/>
 <tile id="0" type="Oak">
  <objectgroup>
   <object id="1" x="19" y="41" width="10" height="7"/>
  </objectgroup>
 </tile>
 <tile id="1" type="Blossom">
  <objectgroup>
   <object id="1" x="19" y="41" width="10" height="7"/>
  </objectgroup>
 </tile>
 <tile id="2" type="Pine">
  <objectgroup>
   <object id="1" x="20" y="41" width="8" height="7"/>
  </objectgroup>
 </tile>
 <tile id="3" type="Bush">
  <objectgroup>
   <object id="1" x="17" y="41" width="14" height="7"/>
  </objectgroup>
 </tile>
 <tile id="4" type="Rock">
  <objectgroup>
   <object id="1" x="17" y="41" width="14" height="7"/>
  </objectgroup>
 </tile>
 <tile id="5" type="Stump">
  <objectgroup>
   <object id="1" x="19" y="41" width="10" height="7"/>
  </objectgroup>
 </tile>
</tileset>
