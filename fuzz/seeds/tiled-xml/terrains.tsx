<tileset name="t" class="c" tilewidth="6" tileheight="6" margin="1" spacing="1" tilecount="8" columns="4" tilerendersize="grid" fillmode="preserve-aspect-fit">
<transformations hflip="1" vflip="1" rotate="1"/>
<image source="ground.png" width="32" height="16"/>
<properties><property name="p" type="class"><properties><property name="l" type="list"><item type="int" value="1"/></property></properties></property></properties>
<terraintypes><terrain name="a" tile="3"/><terrain name="b"/></terraintypes>
<tile id="3" terrain="0,0,,1" probability="2"/>
<wangsets>
<wangset name="old"><wangcornercolor name="grass"/><wangcornercolor name="rock"/><wangedgecolor name="road"/>
<wangtile tileid="0" wangid="0x2011" dflip="1"/></wangset>
<wangset name="new" type="mixed"><wangcolor name="sand" probability="0.5"/><wangcolor name="sea"/>
<wangtile tileid="1" wangid="1,2,0,0,0,0,2,1"/>
</wangset>
</wangsets>
</tileset>
