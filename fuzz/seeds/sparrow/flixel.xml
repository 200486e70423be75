<?xml version="1.0" encoding="utf-8"?>
<TextureAtlas imagePath="a.png">
<SubTexture name="walk0000" x="0" y="0" width="4" height="6.5" frameX="-1" frameY="2" frameWidth="8" frameHeight="8" pivotX="2" pivotY="7"/>
<SubTexture name="walk0001" x="8" y="0" width="4" height="6" rotated="true"/>
<SubTexture name="left" x="8" y="0" width="4" height="6" flipX="true" flipY="false"/>
<SubTexture name="blank" x="0" y="0" width="0" height="0" frameWidth="4" frameHeight="4"/>
</TextureAtlas>
