<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="things" tilewidth="304" tileheight="192" tilecount="11" columns="0" objectalignment="bottom">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0">
  <image width="16" height="42" source="things/lamp.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="4" y="35" width="8" height="6"/>
  </objectgroup>
 </tile>
 <tile id="1">
  <image width="40" height="58" source="things/pine.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="12" y="48" width="16" height="9"/>
  </objectgroup>
 </tile>
 <tile id="2">
  <image width="22" height="46" source="things/column.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="3" y="34" width="16" height="11"/>
  </objectgroup>
 </tile>
 <tile id="3">
  <image width="30" height="42" source="things/armillary.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="7" y="31" width="16" height="10"/>
  </objectgroup>
 </tile>
 <tile id="4">
  <image width="40" height="40" source="things/telescope.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="11" y="30" width="16" height="8"/>
  </objectgroup>
 </tile>
 <tile id="5">
  <image width="40" height="30" source="things/desk.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="16" width="36" height="13"/>
  </objectgroup>
 </tile>
 <tile id="6">
  <image width="32" height="40" source="things/shelf.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="28" width="32" height="11"/>
  </objectgroup>
 </tile>
 <tile id="7">
  <image width="18" height="26" source="things/window.png"/>
 </tile>
 <tile id="8">
  <image width="18" height="28" source="things/banner.png"/>
 </tile>
 <tile id="9">
  <image width="304" height="192" source="things/sky_chart.png"/>
 </tile>
 <tile id="10">
  <image width="128" height="80" source="things/compass.png"/>
 </tile>
</tileset>
