<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="scenery" tilewidth="56" tileheight="80" tilecount="52" columns="0" objectalignment="bottom">
 <tile id="0" x="0" y="96" width="56" height="80"><image source="../textures/sprites.png"/><objectgroup><object id="1" x="5" y="57" width="46" height="22"/></objectgroup><animation><frame tileid="0" duration="240"/><frame tileid="1" duration="240"/><frame tileid="2" duration="240"/><frame tileid="3" duration="240"/><frame tileid="4" duration="240"/><frame tileid="5" duration="240"/></animation></tile>
 <tile id="1" x="56" y="96" width="56" height="80"><image source="../textures/sprites.png"/></tile>
 <tile id="2" x="112" y="96" width="56" height="80"><image source="../textures/sprites.png"/></tile>
 <tile id="3" x="168" y="96" width="56" height="80"><image source="../textures/sprites.png"/></tile>
 <tile id="4" x="224" y="96" width="56" height="80"><image source="../textures/sprites.png"/></tile>
 <tile id="5" x="280" y="96" width="56" height="80"><image source="../textures/sprites.png"/></tile>
 <tile id="6" x="336" y="96" width="30" height="64"><image source="../textures/sprites.png"/><objectgroup><object id="1" x="5" y="51" width="20" height="12"/></objectgroup><animation><frame tileid="6" duration="300"/><frame tileid="7" duration="300"/><frame tileid="8" duration="300"/><frame tileid="9" duration="300"/></animation></tile>
 <tile id="7" x="366" y="96" width="30" height="64"><image source="../textures/sprites.png"/></tile>
 <tile id="8" x="396" y="96" width="30" height="64"><image source="../textures/sprites.png"/></tile>
 <tile id="9" x="426" y="96" width="30" height="64"><image source="../textures/sprites.png"/></tile>
 <tile id="10" x="264" y="336" width="36" height="40"><image source="../textures/sprites.png"/><objectgroup><object id="1" x="13" y="33" width="10" height="6"/></objectgroup><animation><frame tileid="10" duration="420"/><frame tileid="11" duration="420"/><frame tileid="12" duration="420"/><frame tileid="13" duration="420"/><frame tileid="14" duration="420"/><frame tileid="15" duration="420"/></animation></tile>
 <tile id="11" x="300" y="336" width="36" height="40"><image source="../textures/sprites.png"/></tile>
 <tile id="12" x="336" y="336" width="36" height="40"><image source="../textures/sprites.png"/></tile>
 <tile id="13" x="372" y="336" width="36" height="40"><image source="../textures/sprites.png"/></tile>
 <tile id="14" x="408" y="336" width="36" height="40"><image source="../textures/sprites.png"/></tile>
 <tile id="15" x="444" y="336" width="36" height="40"><image source="../textures/sprites.png"/></tile>
 <tile id="16" x="0" y="432" width="36" height="40"><image source="../textures/sprites.png"/><objectgroup><object id="1" x="13" y="33" width="10" height="6"/></objectgroup><animation><frame tileid="16" duration="380"/><frame tileid="17" duration="380"/><frame tileid="18" duration="380"/><frame tileid="19" duration="380"/><frame tileid="20" duration="380"/><frame tileid="21" duration="380"/></animation></tile>
 <tile id="17" x="36" y="432" width="36" height="40"><image source="../textures/sprites.png"/></tile>
 <tile id="18" x="72" y="432" width="36" height="40"><image source="../textures/sprites.png"/></tile>
 <tile id="19" x="108" y="432" width="36" height="40"><image source="../textures/sprites.png"/></tile>
 <tile id="20" x="144" y="432" width="36" height="40"><image source="../textures/sprites.png"/></tile>
 <tile id="21" x="180" y="432" width="36" height="40"><image source="../textures/sprites.png"/></tile>
 <tile id="22" x="336" y="176" width="28" height="48"><image source="../textures/sprites.png"/><objectgroup><object id="1" x="10" y="41" width="8" height="6"/></objectgroup><animation><frame tileid="22" duration="500"/><frame tileid="23" duration="500"/><frame tileid="24" duration="500"/><frame tileid="25" duration="500"/><frame tileid="26" duration="500"/><frame tileid="27" duration="500"/></animation></tile>
 <tile id="23" x="364" y="176" width="28" height="48"><image source="../textures/sprites.png"/></tile>
 <tile id="24" x="392" y="176" width="28" height="48"><image source="../textures/sprites.png"/></tile>
 <tile id="25" x="420" y="176" width="28" height="48"><image source="../textures/sprites.png"/></tile>
 <tile id="26" x="448" y="176" width="28" height="48"><image source="../textures/sprites.png"/></tile>
 <tile id="27" x="476" y="176" width="28" height="48"><image source="../textures/sprites.png"/></tile>
 <tile id="28" x="0" y="336" width="44" height="48"><image source="../textures/sprites.png"/><objectgroup><object id="1" x="18" y="41" width="8" height="6"/></objectgroup><animation><frame tileid="28" duration="340"/><frame tileid="29" duration="340"/><frame tileid="30" duration="340"/><frame tileid="31" duration="340"/><frame tileid="32" duration="340"/><frame tileid="33" duration="340"/></animation></tile>
 <tile id="29" x="44" y="336" width="44" height="48"><image source="../textures/sprites.png"/></tile>
 <tile id="30" x="88" y="336" width="44" height="48"><image source="../textures/sprites.png"/></tile>
 <tile id="31" x="132" y="336" width="44" height="48"><image source="../textures/sprites.png"/></tile>
 <tile id="32" x="176" y="336" width="44" height="48"><image source="../textures/sprites.png"/></tile>
 <tile id="33" x="220" y="336" width="44" height="48"><image source="../textures/sprites.png"/></tile>
 <tile id="34" x="0" y="384" width="44" height="48"><image source="../textures/sprites.png"/><objectgroup><object id="1" x="18" y="41" width="8" height="6"/></objectgroup><animation><frame tileid="34" duration="360"/><frame tileid="35" duration="360"/><frame tileid="36" duration="360"/><frame tileid="37" duration="360"/><frame tileid="38" duration="360"/><frame tileid="39" duration="360"/></animation></tile>
 <tile id="35" x="44" y="384" width="44" height="48"><image source="../textures/sprites.png"/></tile>
 <tile id="36" x="88" y="384" width="44" height="48"><image source="../textures/sprites.png"/></tile>
 <tile id="37" x="132" y="384" width="44" height="48"><image source="../textures/sprites.png"/></tile>
 <tile id="38" x="176" y="384" width="44" height="48"><image source="../textures/sprites.png"/></tile>
 <tile id="39" x="220" y="384" width="44" height="48"><image source="../textures/sprites.png"/></tile>
 <tile id="40" x="432" y="432" width="18" height="24"><image source="../textures/sprites.png"/><objectgroup><object id="1" x="3" y="15" width="12" height="8"/></objectgroup><animation><frame tileid="40" duration="130"/><frame tileid="41" duration="130"/><frame tileid="42" duration="130"/><frame tileid="43" duration="130"/></animation></tile>
 <tile id="41" x="450" y="432" width="18" height="24"><image source="../textures/sprites.png"/></tile>
 <tile id="42" x="468" y="432" width="18" height="24"><image source="../textures/sprites.png"/></tile>
 <tile id="43" x="486" y="432" width="18" height="24"><image source="../textures/sprites.png"/></tile>
 <tile id="44" x="324" y="256" width="40" height="32"><image source="../textures/sprites.png"/><animation><frame tileid="44" duration="420"/><frame tileid="45" duration="420"/><frame tileid="46" duration="420"/><frame tileid="47" duration="420"/></animation></tile>
 <tile id="45" x="364" y="256" width="40" height="32"><image source="../textures/sprites.png"/></tile>
 <tile id="46" x="404" y="256" width="40" height="32"><image source="../textures/sprites.png"/></tile>
 <tile id="47" x="444" y="256" width="40" height="32"><image source="../textures/sprites.png"/></tile>
 <tile id="48" x="394" y="472" width="24" height="16"><image source="../textures/sprites.png"/><animation><frame tileid="48" duration="400"/><frame tileid="49" duration="400"/><frame tileid="50" duration="400"/><frame tileid="51" duration="400"/></animation></tile>
 <tile id="49" x="418" y="472" width="24" height="16"><image source="../textures/sprites.png"/></tile>
 <tile id="50" x="442" y="472" width="24" height="16"><image source="../textures/sprites.png"/></tile>
 <tile id="51" x="466" y="472" width="24" height="16"><image source="../textures/sprites.png"/></tile>
</tileset>
