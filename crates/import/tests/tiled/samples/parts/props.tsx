<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="props" tilewidth="32" tileheight="16" tilecount="2" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0"><image width="32" height="16" source="../ground.png"/></tile>
 <tile id="7"><image width="6" height="10" source="chest.png"/></tile>
</tileset>
