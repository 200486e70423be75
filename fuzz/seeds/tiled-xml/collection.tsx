<tileset name="c" tilewidth="16" tileheight="16" columns="0">
<tile id="0" x="1" y="2" width="4" height="5"><image source="a.png" width="16" height="16"/></tile>
<tile id="9"><image source="b.png"/><animation><frame tileid="0" duration="9"/></animation></tile>
</tileset>
