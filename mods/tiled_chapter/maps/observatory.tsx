<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="observatory" tilewidth="16" tileheight="16" tilecount="156" columns="12">
 <image source="observatory.png" width="192" height="208"/>
 <tile id="36" type="pit"/>
 <tile id="37" type="pit"/>
 <tile id="38" type="pit"/>
 <tile id="39" type="pit"/>
 <tile id="40" type="pit"/>
 <tile id="41" type="pit"/>
 <tile id="42" type="pit"/>
 <tile id="43" type="pit"/>
 <tile id="44" type="pit"/>
 <tile id="45" type="pit"/>
 <tile id="46" type="pit"/>
 <tile id="47" type="pit"/>
 <tile id="48" type="pit"/>
 <tile id="49" type="pit"/>
 <tile id="50" type="pit"/>
 <tile id="51" type="pit"/>
 <tile id="60" type="water">
  <animation>
   <frame tileid="60" duration="320"/>
   <frame tileid="61" duration="320"/>
   <frame tileid="62" duration="320"/>
   <frame tileid="63" duration="320"/>
  </animation>
 </tile>
 <tile id="61" type="water"/>
 <tile id="62" type="water"/>
 <tile id="63" type="water"/>
 <tile id="64" type="water">
  <animation>
   <frame tileid="64" duration="320"/>
   <frame tileid="65" duration="320"/>
   <frame tileid="66" duration="320"/>
   <frame tileid="67" duration="320"/>
  </animation>
 </tile>
 <tile id="65" type="water"/>
 <tile id="66" type="water"/>
 <tile id="67" type="water"/>
 <tile id="68" type="water">
  <animation>
   <frame tileid="68" duration="320"/>
   <frame tileid="69" duration="320"/>
   <frame tileid="70" duration="320"/>
   <frame tileid="71" duration="320"/>
  </animation>
 </tile>
 <tile id="69" type="water"/>
 <tile id="70" type="water"/>
 <tile id="71" type="water"/>
 <tile id="72" type="water">
  <animation>
   <frame tileid="72" duration="320"/>
   <frame tileid="73" duration="320"/>
   <frame tileid="74" duration="320"/>
   <frame tileid="75" duration="320"/>
  </animation>
 </tile>
 <tile id="73" type="water"/>
 <tile id="74" type="water"/>
 <tile id="75" type="water"/>
 <tile id="76" type="water">
  <animation>
   <frame tileid="76" duration="320"/>
   <frame tileid="77" duration="320"/>
   <frame tileid="78" duration="320"/>
   <frame tileid="79" duration="320"/>
  </animation>
 </tile>
 <tile id="77" type="water"/>
 <tile id="78" type="water"/>
 <tile id="79" type="water"/>
 <tile id="80" type="water">
  <animation>
   <frame tileid="80" duration="320"/>
   <frame tileid="81" duration="320"/>
   <frame tileid="82" duration="320"/>
   <frame tileid="83" duration="320"/>
  </animation>
 </tile>
 <tile id="81" type="water"/>
 <tile id="82" type="water"/>
 <tile id="83" type="water"/>
 <tile id="120" type="wall"/>
 <tile id="121" type="wall"/>
 <tile id="122" type="wall"/>
 <tile id="123" type="wall"/>
 <tile id="124" type="wall"/>
 <tile id="125" type="wall"/>
 <tile id="126" type="wall"/>
 <tile id="127" type="wall"/>
 <tile id="128" type="wall"/>
 <tile id="129" type="wall"/>
 <tile id="130" type="wall"/>
 <tile id="131" type="wall"/>
 <tile id="132" type="wall"/>
 <tile id="133" type="wall"/>
 <tile id="134" type="wall"/>
 <tile id="135" type="wall"/>
 <tile id="136" type="wall"/>
 <tile id="137" type="wall"/>
 <tile id="138" type="wall"/>
 <tile id="139" type="wall"/>
 <tile id="140" type="wall"/>
 <tile id="141" type="wall"/>
 <tile id="142" type="wall"/>
 <tile id="143" type="wall"/>
 <tile id="144" type="wall"/>
 <tile id="145" type="wall"/>
 <tile id="146" type="wall"/>
 <wangsets>
  <wangset name="Snow" type="corner" tile="-1">
   <wangcolor name="Snow" color="#b4c0de" tile="-1" probability="1"/>
   <wangtile tileid="84" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="85" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="86" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="87" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="88" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="89" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="90" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="91" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="92" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="93" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="94" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="95" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="96" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="97" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="98" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="99" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="100" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
 </wangsets>
</tileset>
