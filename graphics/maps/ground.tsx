<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="ground" tilewidth="16" tileheight="16" tilecount="480" columns="24">
 <image source="../textures/ground.png" width="384" height="320"/>
 <tile id="0" probability="26"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/><object id="3" x="0" y="8" width="8" height="8"/><object id="4" x="8" y="8" width="8" height="8"/></objectgroup></tile>
 <tile id="1" probability="14"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/><object id="3" x="0" y="8" width="8" height="8"/><object id="4" x="8" y="8" width="8" height="8"/></objectgroup></tile>
 <tile id="2" probability="12"></tile>
 <tile id="3" probability="30"></tile>
 <tile id="4" probability="4"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/><object id="3" x="0" y="8" width="8" height="8"/><object id="4" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="4" duration="260"/><frame tileid="5" duration="260"/><frame tileid="6" duration="260"/><frame tileid="7" duration="260"/><frame tileid="8" duration="260"/><frame tileid="9" duration="260"/><frame tileid="10" duration="260"/><frame tileid="11" duration="260"/></animation></tile>
 <tile id="12" probability="4"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/><object id="3" x="0" y="8" width="8" height="8"/><object id="4" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="12" duration="260"/><frame tileid="13" duration="260"/><frame tileid="14" duration="260"/><frame tileid="15" duration="260"/><frame tileid="16" duration="260"/><frame tileid="17" duration="260"/><frame tileid="18" duration="260"/><frame tileid="19" duration="260"/></animation></tile>
 <tile id="20" probability="4"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/><object id="3" x="0" y="8" width="8" height="8"/><object id="4" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="20" duration="260"/><frame tileid="21" duration="260"/><frame tileid="22" duration="260"/><frame tileid="23" duration="260"/><frame tileid="24" duration="260"/><frame tileid="25" duration="260"/><frame tileid="26" duration="260"/><frame tileid="27" duration="260"/></animation></tile>
 <tile id="28" probability="1"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/><object id="3" x="0" y="8" width="8" height="8"/><object id="4" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="28" duration="260"/><frame tileid="29" duration="260"/><frame tileid="30" duration="260"/><frame tileid="31" duration="260"/><frame tileid="32" duration="260"/><frame tileid="33" duration="260"/><frame tileid="34" duration="260"/><frame tileid="35" duration="260"/></animation></tile>
 <tile id="36" probability="1"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/><object id="3" x="0" y="8" width="8" height="8"/><object id="4" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="36" duration="260"/><frame tileid="37" duration="260"/><frame tileid="38" duration="260"/><frame tileid="39" duration="260"/><frame tileid="40" duration="260"/><frame tileid="41" duration="260"/><frame tileid="42" duration="260"/><frame tileid="43" duration="260"/></animation></tile>
 <tile id="44" probability="4"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/><object id="3" x="0" y="8" width="8" height="8"/><object id="4" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="44" duration="260"/><frame tileid="45" duration="260"/><frame tileid="46" duration="260"/><frame tileid="47" duration="260"/><frame tileid="48" duration="260"/><frame tileid="49" duration="260"/><frame tileid="50" duration="260"/><frame tileid="51" duration="260"/></animation></tile>
 <tile id="52" probability="4"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/><object id="3" x="0" y="8" width="8" height="8"/><object id="4" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="52" duration="260"/><frame tileid="53" duration="260"/><frame tileid="54" duration="260"/><frame tileid="55" duration="260"/><frame tileid="56" duration="260"/><frame tileid="57" duration="260"/><frame tileid="58" duration="260"/><frame tileid="59" duration="260"/></animation></tile>
 <tile id="60" probability="4"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/><object id="3" x="0" y="8" width="8" height="8"/><object id="4" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="60" duration="260"/><frame tileid="61" duration="260"/><frame tileid="62" duration="260"/><frame tileid="63" duration="260"/><frame tileid="64" duration="260"/><frame tileid="65" duration="260"/><frame tileid="66" duration="260"/><frame tileid="67" duration="260"/></animation></tile>
 <tile id="68" probability="1"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/><object id="3" x="0" y="8" width="8" height="8"/><object id="4" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="68" duration="260"/><frame tileid="69" duration="260"/><frame tileid="70" duration="260"/><frame tileid="71" duration="260"/><frame tileid="72" duration="260"/><frame tileid="73" duration="260"/><frame tileid="74" duration="260"/><frame tileid="75" duration="260"/></animation></tile>
 <tile id="76" probability="1"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/><object id="3" x="0" y="8" width="8" height="8"/><object id="4" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="76" duration="260"/><frame tileid="77" duration="260"/><frame tileid="78" duration="260"/><frame tileid="79" duration="260"/><frame tileid="80" duration="260"/><frame tileid="81" duration="260"/><frame tileid="82" duration="260"/><frame tileid="83" duration="260"/></animation></tile>
 <tile id="84" probability="6"></tile>
 <tile id="85" probability="4"></tile>
 <tile id="86" probability="1"></tile>
 <tile id="87" probability="1"></tile>
 <tile id="88" probability="1"></tile>
 <tile id="89" probability="8"></tile>
 <tile id="90" probability="8"></tile>
 <tile id="91" probability="6"></tile>
 <tile id="92" probability="6"></tile>
 <tile id="93" probability="2"></tile>
 <tile id="94" probability="2"></tile>
 <tile id="95" probability="1"></tile>
 <tile id="96" probability="2"></tile>
 <tile id="97" probability="1"></tile>
 <tile id="98" probability="1"></tile>
 <tile id="99" probability="1"></tile>
 <tile id="100" probability="1"></tile>
 <tile id="101" probability="1"></tile>
 <tile id="102" probability="1"></tile>
 <tile id="103" probability="1"></tile>
 <tile id="104" probability="1"></tile>
 <tile id="105" probability="1"></tile>
 <tile id="106" probability="1"></tile>
 <tile id="107" probability="1"></tile>
 <tile id="108" probability="1"></tile>
 <tile id="109" probability="1"></tile>
 <tile id="110" probability="1"></tile>
 <tile id="111" probability="1"></tile>
 <tile id="112" probability="1"></tile>
 <tile id="113" probability="1"></tile>
 <tile id="114" probability="1"></tile>
 <tile id="115" probability="1"></tile>
 <tile id="116" probability="1"></tile>
 <tile id="117" probability="1"></tile>
 <tile id="118" probability="1"></tile>
 <tile id="119" probability="1"></tile>
 <tile id="120" probability="1"></tile>
 <tile id="121" probability="1"></tile>
 <tile id="122" probability="1"></tile>
 <tile id="123" probability="1"></tile>
 <tile id="124" probability="1"></tile>
 <tile id="125" probability="1"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/><object id="3" x="0" y="8" width="8" height="8"/><object id="4" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="125" duration="520"/><frame tileid="126" duration="520"/><frame tileid="127" duration="520"/><frame tileid="128" duration="520"/></animation></tile>
 <tile id="129" probability="1"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/><object id="3" x="0" y="8" width="8" height="8"/><object id="4" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="129" duration="520"/><frame tileid="130" duration="520"/><frame tileid="131" duration="520"/><frame tileid="132" duration="520"/></animation></tile>
 <tile id="133" probability="1"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/><object id="3" x="0" y="8" width="8" height="8"/><object id="4" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="133" duration="520"/><frame tileid="134" duration="520"/><frame tileid="135" duration="520"/><frame tileid="136" duration="520"/></animation></tile>
 <tile id="137" probability="1"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/><object id="3" x="0" y="8" width="8" height="8"/><object id="4" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="137" duration="520"/><frame tileid="138" duration="520"/><frame tileid="139" duration="520"/><frame tileid="140" duration="520"/></animation></tile>
 <tile id="141" probability="1"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/><object id="3" x="0" y="8" width="8" height="8"/><object id="4" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="141" duration="520"/><frame tileid="142" duration="520"/><frame tileid="143" duration="520"/><frame tileid="144" duration="520"/></animation></tile>
 <tile id="145" probability="1"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/><object id="3" x="0" y="8" width="8" height="8"/><object id="4" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="145" duration="520"/><frame tileid="146" duration="520"/><frame tileid="147" duration="520"/><frame tileid="148" duration="520"/></animation></tile>
 <tile id="149" probability="1"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/><object id="3" x="0" y="8" width="8" height="8"/><object id="4" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="149" duration="520"/><frame tileid="150" duration="520"/><frame tileid="151" duration="520"/><frame tileid="152" duration="520"/></animation></tile>
 <tile id="153" probability="1"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/><object id="3" x="0" y="8" width="8" height="8"/><object id="4" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="153" duration="520"/><frame tileid="154" duration="520"/><frame tileid="155" duration="520"/><frame tileid="156" duration="520"/></animation></tile>
 <tile id="157" probability="1"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/><object id="3" x="0" y="8" width="8" height="8"/><object id="4" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="157" duration="520"/><frame tileid="158" duration="520"/><frame tileid="159" duration="520"/><frame tileid="160" duration="520"/></animation></tile>
 <tile id="161" probability="1"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/><object id="3" x="0" y="8" width="8" height="8"/><object id="4" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="161" duration="520"/><frame tileid="162" duration="520"/><frame tileid="163" duration="520"/><frame tileid="164" duration="520"/></animation></tile>
 <tile id="165" probability="1"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/><object id="3" x="0" y="8" width="8" height="8"/><object id="4" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="165" duration="520"/><frame tileid="166" duration="520"/><frame tileid="167" duration="520"/><frame tileid="168" duration="520"/></animation></tile>
 <tile id="169" probability="1"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/><object id="3" x="0" y="8" width="8" height="8"/><object id="4" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="169" duration="520"/><frame tileid="170" duration="520"/><frame tileid="171" duration="520"/><frame tileid="172" duration="520"/></animation></tile>
 <tile id="173" probability="1"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/><object id="3" x="0" y="8" width="8" height="8"/><object id="4" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="173" duration="520"/><frame tileid="174" duration="520"/><frame tileid="175" duration="520"/><frame tileid="176" duration="520"/></animation></tile>
 <tile id="177" probability="1"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/><object id="3" x="0" y="8" width="8" height="8"/><object id="4" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="177" duration="520"/><frame tileid="178" duration="520"/><frame tileid="179" duration="520"/><frame tileid="180" duration="520"/></animation></tile>
 <tile id="181" probability="1"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/><object id="3" x="0" y="8" width="8" height="8"/><object id="4" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="181" duration="520"/><frame tileid="182" duration="520"/><frame tileid="183" duration="520"/><frame tileid="184" duration="520"/></animation></tile>
 <tile id="185" probability="1"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/><object id="3" x="0" y="8" width="8" height="8"/><object id="4" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="185" duration="520"/><frame tileid="186" duration="520"/><frame tileid="187" duration="520"/><frame tileid="188" duration="520"/></animation></tile>
 <tile id="189" probability="1"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/><object id="3" x="0" y="8" width="8" height="8"/><object id="4" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="189" duration="520"/><frame tileid="190" duration="520"/><frame tileid="191" duration="520"/><frame tileid="192" duration="520"/></animation></tile>
 <tile id="193" probability="1"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/><object id="3" x="0" y="8" width="8" height="8"/><object id="4" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="193" duration="520"/><frame tileid="194" duration="520"/><frame tileid="195" duration="520"/><frame tileid="196" duration="520"/></animation></tile>
 <tile id="197" probability="1"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/><object id="3" x="0" y="8" width="8" height="8"/><object id="4" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="197" duration="520"/><frame tileid="198" duration="520"/><frame tileid="199" duration="520"/><frame tileid="200" duration="520"/></animation></tile>
 <tile id="201" probability="1"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/><object id="3" x="0" y="8" width="8" height="8"/><object id="4" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="201" duration="520"/><frame tileid="202" duration="520"/><frame tileid="203" duration="520"/><frame tileid="204" duration="520"/></animation></tile>
 <tile id="205" probability="1"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/><object id="3" x="0" y="8" width="8" height="8"/><object id="4" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="205" duration="520"/><frame tileid="206" duration="520"/><frame tileid="207" duration="520"/><frame tileid="208" duration="520"/></animation></tile>
 <tile id="209" probability="1"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/><object id="3" x="0" y="8" width="8" height="8"/><object id="4" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="209" duration="520"/><frame tileid="210" duration="520"/><frame tileid="211" duration="520"/><frame tileid="212" duration="520"/></animation></tile>
 <tile id="213" probability="1"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/><object id="3" x="0" y="8" width="8" height="8"/><object id="4" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="213" duration="520"/><frame tileid="214" duration="520"/><frame tileid="215" duration="520"/><frame tileid="216" duration="520"/></animation></tile>
 <tile id="217" probability="1"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/><object id="3" x="0" y="8" width="8" height="8"/><object id="4" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="217" duration="520"/><frame tileid="218" duration="520"/><frame tileid="219" duration="520"/><frame tileid="220" duration="520"/></animation></tile>
 <tile id="221" probability="1"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/><object id="3" x="0" y="8" width="8" height="8"/><object id="4" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="221" duration="520"/><frame tileid="222" duration="520"/><frame tileid="223" duration="520"/><frame tileid="224" duration="520"/></animation></tile>
 <tile id="225" probability="1"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/><object id="3" x="0" y="8" width="8" height="8"/><object id="4" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="225" duration="520"/><frame tileid="226" duration="520"/><frame tileid="227" duration="520"/><frame tileid="228" duration="520"/></animation></tile>
 <tile id="229" probability="1"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/><object id="3" x="0" y="8" width="8" height="8"/><object id="4" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="229" duration="520"/><frame tileid="230" duration="520"/><frame tileid="231" duration="520"/><frame tileid="232" duration="520"/></animation></tile>
 <tile id="233" probability="1"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/><object id="3" x="0" y="8" width="8" height="8"/><object id="4" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="233" duration="520"/><frame tileid="234" duration="520"/><frame tileid="235" duration="520"/><frame tileid="236" duration="520"/></animation></tile>
 <tile id="237" probability="1"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="0" y="8" width="8" height="8"/><object id="3" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="237" duration="260"/><frame tileid="238" duration="260"/><frame tileid="239" duration="260"/><frame tileid="240" duration="260"/><frame tileid="241" duration="260"/><frame tileid="242" duration="260"/><frame tileid="243" duration="260"/><frame tileid="244" duration="260"/></animation></tile>
 <tile id="245" probability="1"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/><object id="3" x="0" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="245" duration="260"/><frame tileid="246" duration="260"/><frame tileid="247" duration="260"/><frame tileid="248" duration="260"/><frame tileid="249" duration="260"/><frame tileid="250" duration="260"/><frame tileid="251" duration="260"/><frame tileid="252" duration="260"/></animation></tile>
 <tile id="253" probability="1"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="0" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="253" duration="260"/><frame tileid="254" duration="260"/><frame tileid="255" duration="260"/><frame tileid="256" duration="260"/><frame tileid="257" duration="260"/><frame tileid="258" duration="260"/><frame tileid="259" duration="260"/><frame tileid="260" duration="260"/></animation></tile>
 <tile id="261" probability="1"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/><object id="3" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="261" duration="260"/><frame tileid="262" duration="260"/><frame tileid="263" duration="260"/><frame tileid="264" duration="260"/><frame tileid="265" duration="260"/><frame tileid="266" duration="260"/><frame tileid="267" duration="260"/><frame tileid="268" duration="260"/></animation></tile>
 <tile id="269" probability="1"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="269" duration="260"/><frame tileid="270" duration="260"/><frame tileid="271" duration="260"/><frame tileid="272" duration="260"/><frame tileid="273" duration="260"/><frame tileid="274" duration="260"/><frame tileid="275" duration="260"/><frame tileid="276" duration="260"/></animation></tile>
 <tile id="277" probability="1"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/></objectgroup><animation><frame tileid="277" duration="260"/><frame tileid="278" duration="260"/><frame tileid="279" duration="260"/><frame tileid="280" duration="260"/><frame tileid="281" duration="260"/><frame tileid="282" duration="260"/><frame tileid="283" duration="260"/><frame tileid="284" duration="260"/></animation></tile>
 <tile id="285" probability="1"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/></objectgroup><animation><frame tileid="285" duration="260"/><frame tileid="286" duration="260"/><frame tileid="287" duration="260"/><frame tileid="288" duration="260"/><frame tileid="289" duration="260"/><frame tileid="290" duration="260"/><frame tileid="291" duration="260"/><frame tileid="292" duration="260"/></animation></tile>
 <tile id="293" probability="1"><objectgroup><object id="1" x="8" y="0" width="8" height="8"/><object id="2" x="0" y="8" width="8" height="8"/><object id="3" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="293" duration="260"/><frame tileid="294" duration="260"/><frame tileid="295" duration="260"/><frame tileid="296" duration="260"/><frame tileid="297" duration="260"/><frame tileid="298" duration="260"/><frame tileid="299" duration="260"/><frame tileid="300" duration="260"/></animation></tile>
 <tile id="301" probability="1"><objectgroup><object id="1" x="0" y="8" width="8" height="8"/><object id="2" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="301" duration="260"/><frame tileid="302" duration="260"/><frame tileid="303" duration="260"/><frame tileid="304" duration="260"/><frame tileid="305" duration="260"/><frame tileid="306" duration="260"/><frame tileid="307" duration="260"/><frame tileid="308" duration="260"/></animation></tile>
 <tile id="309" probability="1"><objectgroup><object id="1" x="8" y="0" width="8" height="8"/><object id="2" x="0" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="309" duration="260"/><frame tileid="310" duration="260"/><frame tileid="311" duration="260"/><frame tileid="312" duration="260"/><frame tileid="313" duration="260"/><frame tileid="314" duration="260"/><frame tileid="315" duration="260"/><frame tileid="316" duration="260"/></animation></tile>
 <tile id="317" probability="1"><objectgroup><object id="1" x="0" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="317" duration="260"/><frame tileid="318" duration="260"/><frame tileid="319" duration="260"/><frame tileid="320" duration="260"/><frame tileid="321" duration="260"/><frame tileid="322" duration="260"/><frame tileid="323" duration="260"/><frame tileid="324" duration="260"/></animation></tile>
 <tile id="325" probability="1"><objectgroup><object id="1" x="8" y="0" width="8" height="8"/><object id="2" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="325" duration="260"/><frame tileid="326" duration="260"/><frame tileid="327" duration="260"/><frame tileid="328" duration="260"/><frame tileid="329" duration="260"/><frame tileid="330" duration="260"/><frame tileid="331" duration="260"/><frame tileid="332" duration="260"/></animation></tile>
 <tile id="333" probability="1"><objectgroup><object id="1" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="333" duration="260"/><frame tileid="334" duration="260"/><frame tileid="335" duration="260"/><frame tileid="336" duration="260"/><frame tileid="337" duration="260"/><frame tileid="338" duration="260"/><frame tileid="339" duration="260"/><frame tileid="340" duration="260"/></animation></tile>
 <tile id="341" probability="1"><objectgroup><object id="1" x="8" y="0" width="8" height="8"/></objectgroup><animation><frame tileid="341" duration="260"/><frame tileid="342" duration="260"/><frame tileid="343" duration="260"/><frame tileid="344" duration="260"/><frame tileid="345" duration="260"/><frame tileid="346" duration="260"/><frame tileid="347" duration="260"/><frame tileid="348" duration="260"/></animation></tile>
 <tile id="349" probability="1"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="0" y="8" width="8" height="8"/><object id="3" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="349" duration="260"/><frame tileid="350" duration="260"/><frame tileid="351" duration="260"/><frame tileid="352" duration="260"/><frame tileid="353" duration="260"/><frame tileid="354" duration="260"/><frame tileid="355" duration="260"/><frame tileid="356" duration="260"/></animation></tile>
 <tile id="357" probability="1"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/><object id="3" x="0" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="357" duration="260"/><frame tileid="358" duration="260"/><frame tileid="359" duration="260"/><frame tileid="360" duration="260"/><frame tileid="361" duration="260"/><frame tileid="362" duration="260"/><frame tileid="363" duration="260"/><frame tileid="364" duration="260"/></animation></tile>
 <tile id="365" probability="1"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="0" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="365" duration="260"/><frame tileid="366" duration="260"/><frame tileid="367" duration="260"/><frame tileid="368" duration="260"/><frame tileid="369" duration="260"/><frame tileid="370" duration="260"/><frame tileid="371" duration="260"/><frame tileid="372" duration="260"/></animation></tile>
 <tile id="373" probability="1"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/><object id="3" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="373" duration="260"/><frame tileid="374" duration="260"/><frame tileid="375" duration="260"/><frame tileid="376" duration="260"/><frame tileid="377" duration="260"/><frame tileid="378" duration="260"/><frame tileid="379" duration="260"/><frame tileid="380" duration="260"/></animation></tile>
 <tile id="381" probability="1"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="381" duration="260"/><frame tileid="382" duration="260"/><frame tileid="383" duration="260"/><frame tileid="384" duration="260"/><frame tileid="385" duration="260"/><frame tileid="386" duration="260"/><frame tileid="387" duration="260"/><frame tileid="388" duration="260"/></animation></tile>
 <tile id="389" probability="1"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/></objectgroup><animation><frame tileid="389" duration="260"/><frame tileid="390" duration="260"/><frame tileid="391" duration="260"/><frame tileid="392" duration="260"/><frame tileid="393" duration="260"/><frame tileid="394" duration="260"/><frame tileid="395" duration="260"/><frame tileid="396" duration="260"/></animation></tile>
 <tile id="397" probability="1"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/></objectgroup><animation><frame tileid="397" duration="260"/><frame tileid="398" duration="260"/><frame tileid="399" duration="260"/><frame tileid="400" duration="260"/><frame tileid="401" duration="260"/><frame tileid="402" duration="260"/><frame tileid="403" duration="260"/><frame tileid="404" duration="260"/></animation></tile>
 <tile id="405" probability="1"><objectgroup><object id="1" x="8" y="0" width="8" height="8"/><object id="2" x="0" y="8" width="8" height="8"/><object id="3" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="405" duration="260"/><frame tileid="406" duration="260"/><frame tileid="407" duration="260"/><frame tileid="408" duration="260"/><frame tileid="409" duration="260"/><frame tileid="410" duration="260"/><frame tileid="411" duration="260"/><frame tileid="412" duration="260"/></animation></tile>
 <tile id="413" probability="1"><objectgroup><object id="1" x="0" y="8" width="8" height="8"/><object id="2" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="413" duration="260"/><frame tileid="414" duration="260"/><frame tileid="415" duration="260"/><frame tileid="416" duration="260"/><frame tileid="417" duration="260"/><frame tileid="418" duration="260"/><frame tileid="419" duration="260"/><frame tileid="420" duration="260"/></animation></tile>
 <tile id="421" probability="1"><objectgroup><object id="1" x="8" y="0" width="8" height="8"/><object id="2" x="0" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="421" duration="260"/><frame tileid="422" duration="260"/><frame tileid="423" duration="260"/><frame tileid="424" duration="260"/><frame tileid="425" duration="260"/><frame tileid="426" duration="260"/><frame tileid="427" duration="260"/><frame tileid="428" duration="260"/></animation></tile>
 <tile id="429" probability="1"><objectgroup><object id="1" x="0" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="429" duration="260"/><frame tileid="430" duration="260"/><frame tileid="431" duration="260"/><frame tileid="432" duration="260"/><frame tileid="433" duration="260"/><frame tileid="434" duration="260"/><frame tileid="435" duration="260"/><frame tileid="436" duration="260"/></animation></tile>
 <tile id="437" probability="1"><objectgroup><object id="1" x="8" y="0" width="8" height="8"/><object id="2" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="437" duration="260"/><frame tileid="438" duration="260"/><frame tileid="439" duration="260"/><frame tileid="440" duration="260"/><frame tileid="441" duration="260"/><frame tileid="442" duration="260"/><frame tileid="443" duration="260"/><frame tileid="444" duration="260"/></animation></tile>
 <tile id="445" probability="1"><objectgroup><object id="1" x="8" y="8" width="8" height="8"/></objectgroup><animation><frame tileid="445" duration="260"/><frame tileid="446" duration="260"/><frame tileid="447" duration="260"/><frame tileid="448" duration="260"/><frame tileid="449" duration="260"/><frame tileid="450" duration="260"/><frame tileid="451" duration="260"/><frame tileid="452" duration="260"/></animation></tile>
 <tile id="453" probability="1"><objectgroup><object id="1" x="8" y="0" width="8" height="8"/></objectgroup><animation><frame tileid="453" duration="260"/><frame tileid="454" duration="260"/><frame tileid="455" duration="260"/><frame tileid="456" duration="260"/><frame tileid="457" duration="260"/><frame tileid="458" duration="260"/><frame tileid="459" duration="260"/><frame tileid="460" duration="260"/></animation></tile>
 <wangsets>
  <wangset name="ground" type="corner" tile="-1">
   <wangcolor name="deep water" color="#3890ba" tile="-1" probability="1"/>
   <wangcolor name="shallow water" color="#5bc6cc" tile="-1" probability="1"/>
   <wangcolor name="sand" color="#f7e0a6" tile="-1" probability="1"/>
   <wangcolor name="grass" color="#9ccb5e" tile="-1" probability="1"/>
   <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="1" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="2" wangid="0,3,0,3,0,3,0,3"/>
   <wangtile tileid="3" wangid="0,4,0,4,0,4,0,4"/>
   <wangtile tileid="4" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="12" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="20" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="28" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="36" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="44" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="52" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="60" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="68" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="76" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="84" wangid="0,3,0,3,0,3,0,3"/>
   <wangtile tileid="85" wangid="0,3,0,3,0,3,0,3"/>
   <wangtile tileid="86" wangid="0,3,0,3,0,3,0,3"/>
   <wangtile tileid="87" wangid="0,3,0,3,0,3,0,3"/>
   <wangtile tileid="88" wangid="0,3,0,3,0,3,0,3"/>
   <wangtile tileid="89" wangid="0,4,0,4,0,4,0,4"/>
   <wangtile tileid="90" wangid="0,4,0,4,0,4,0,4"/>
   <wangtile tileid="91" wangid="0,4,0,4,0,4,0,4"/>
   <wangtile tileid="92" wangid="0,4,0,4,0,4,0,4"/>
   <wangtile tileid="93" wangid="0,4,0,4,0,4,0,4"/>
   <wangtile tileid="94" wangid="0,4,0,4,0,4,0,4"/>
   <wangtile tileid="95" wangid="0,4,0,4,0,4,0,4"/>
   <wangtile tileid="96" wangid="0,4,0,4,0,4,0,4"/>
   <wangtile tileid="97" wangid="0,4,0,3,0,3,0,3"/>
   <wangtile tileid="98" wangid="0,3,0,4,0,3,0,3"/>
   <wangtile tileid="99" wangid="0,4,0,4,0,3,0,3"/>
   <wangtile tileid="100" wangid="0,3,0,3,0,4,0,3"/>
   <wangtile tileid="101" wangid="0,4,0,3,0,4,0,3"/>
   <wangtile tileid="102" wangid="0,3,0,4,0,4,0,3"/>
   <wangtile tileid="103" wangid="0,4,0,4,0,4,0,3"/>
   <wangtile tileid="104" wangid="0,3,0,3,0,3,0,4"/>
   <wangtile tileid="105" wangid="0,4,0,3,0,3,0,4"/>
   <wangtile tileid="106" wangid="0,3,0,4,0,3,0,4"/>
   <wangtile tileid="107" wangid="0,4,0,4,0,3,0,4"/>
   <wangtile tileid="108" wangid="0,3,0,3,0,4,0,4"/>
   <wangtile tileid="109" wangid="0,4,0,3,0,4,0,4"/>
   <wangtile tileid="110" wangid="0,3,0,4,0,4,0,4"/>
   <wangtile tileid="111" wangid="0,4,0,3,0,3,0,3"/>
   <wangtile tileid="112" wangid="0,3,0,4,0,3,0,3"/>
   <wangtile tileid="113" wangid="0,4,0,4,0,3,0,3"/>
   <wangtile tileid="114" wangid="0,3,0,3,0,4,0,3"/>
   <wangtile tileid="115" wangid="0,4,0,3,0,4,0,3"/>
   <wangtile tileid="116" wangid="0,3,0,4,0,4,0,3"/>
   <wangtile tileid="117" wangid="0,4,0,4,0,4,0,3"/>
   <wangtile tileid="118" wangid="0,3,0,3,0,3,0,4"/>
   <wangtile tileid="119" wangid="0,4,0,3,0,3,0,4"/>
   <wangtile tileid="120" wangid="0,3,0,4,0,3,0,4"/>
   <wangtile tileid="121" wangid="0,4,0,4,0,3,0,4"/>
   <wangtile tileid="122" wangid="0,3,0,3,0,4,0,4"/>
   <wangtile tileid="123" wangid="0,4,0,3,0,4,0,4"/>
   <wangtile tileid="124" wangid="0,3,0,4,0,4,0,4"/>
   <wangtile tileid="125" wangid="0,2,0,1,0,1,0,1"/>
   <wangtile tileid="129" wangid="0,1,0,2,0,1,0,1"/>
   <wangtile tileid="133" wangid="0,2,0,2,0,1,0,1"/>
   <wangtile tileid="137" wangid="0,1,0,1,0,2,0,1"/>
   <wangtile tileid="141" wangid="0,2,0,1,0,2,0,1"/>
   <wangtile tileid="145" wangid="0,1,0,2,0,2,0,1"/>
   <wangtile tileid="149" wangid="0,2,0,2,0,2,0,1"/>
   <wangtile tileid="153" wangid="0,1,0,1,0,1,0,2"/>
   <wangtile tileid="157" wangid="0,2,0,1,0,1,0,2"/>
   <wangtile tileid="161" wangid="0,1,0,2,0,1,0,2"/>
   <wangtile tileid="165" wangid="0,2,0,2,0,1,0,2"/>
   <wangtile tileid="169" wangid="0,1,0,1,0,2,0,2"/>
   <wangtile tileid="173" wangid="0,2,0,1,0,2,0,2"/>
   <wangtile tileid="177" wangid="0,1,0,2,0,2,0,2"/>
   <wangtile tileid="181" wangid="0,2,0,1,0,1,0,1"/>
   <wangtile tileid="185" wangid="0,1,0,2,0,1,0,1"/>
   <wangtile tileid="189" wangid="0,2,0,2,0,1,0,1"/>
   <wangtile tileid="193" wangid="0,1,0,1,0,2,0,1"/>
   <wangtile tileid="197" wangid="0,2,0,1,0,2,0,1"/>
   <wangtile tileid="201" wangid="0,1,0,2,0,2,0,1"/>
   <wangtile tileid="205" wangid="0,2,0,2,0,2,0,1"/>
   <wangtile tileid="209" wangid="0,1,0,1,0,1,0,2"/>
   <wangtile tileid="213" wangid="0,2,0,1,0,1,0,2"/>
   <wangtile tileid="217" wangid="0,1,0,2,0,1,0,2"/>
   <wangtile tileid="221" wangid="0,2,0,2,0,1,0,2"/>
   <wangtile tileid="225" wangid="0,1,0,1,0,2,0,2"/>
   <wangtile tileid="229" wangid="0,2,0,1,0,2,0,2"/>
   <wangtile tileid="233" wangid="0,1,0,2,0,2,0,2"/>
   <wangtile tileid="237" wangid="0,3,0,2,0,2,0,2"/>
   <wangtile tileid="245" wangid="0,2,0,3,0,2,0,2"/>
   <wangtile tileid="253" wangid="0,3,0,3,0,2,0,2"/>
   <wangtile tileid="261" wangid="0,2,0,2,0,3,0,2"/>
   <wangtile tileid="269" wangid="0,3,0,2,0,3,0,2"/>
   <wangtile tileid="277" wangid="0,2,0,3,0,3,0,2"/>
   <wangtile tileid="285" wangid="0,3,0,3,0,3,0,2"/>
   <wangtile tileid="293" wangid="0,2,0,2,0,2,0,3"/>
   <wangtile tileid="301" wangid="0,3,0,2,0,2,0,3"/>
   <wangtile tileid="309" wangid="0,2,0,3,0,2,0,3"/>
   <wangtile tileid="317" wangid="0,3,0,3,0,2,0,3"/>
   <wangtile tileid="325" wangid="0,2,0,2,0,3,0,3"/>
   <wangtile tileid="333" wangid="0,3,0,2,0,3,0,3"/>
   <wangtile tileid="341" wangid="0,2,0,3,0,3,0,3"/>
   <wangtile tileid="349" wangid="0,3,0,2,0,2,0,2"/>
   <wangtile tileid="357" wangid="0,2,0,3,0,2,0,2"/>
   <wangtile tileid="365" wangid="0,3,0,3,0,2,0,2"/>
   <wangtile tileid="373" wangid="0,2,0,2,0,3,0,2"/>
   <wangtile tileid="381" wangid="0,3,0,2,0,3,0,2"/>
   <wangtile tileid="389" wangid="0,2,0,3,0,3,0,2"/>
   <wangtile tileid="397" wangid="0,3,0,3,0,3,0,2"/>
   <wangtile tileid="405" wangid="0,2,0,2,0,2,0,3"/>
   <wangtile tileid="413" wangid="0,3,0,2,0,2,0,3"/>
   <wangtile tileid="421" wangid="0,2,0,3,0,2,0,3"/>
   <wangtile tileid="429" wangid="0,3,0,3,0,2,0,3"/>
   <wangtile tileid="437" wangid="0,2,0,2,0,3,0,3"/>
   <wangtile tileid="445" wangid="0,3,0,2,0,3,0,3"/>
   <wangtile tileid="453" wangid="0,2,0,3,0,3,0,3"/>
  </wangset>
 </wangsets>
</tileset>
