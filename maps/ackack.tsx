<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="ackack" tilewidth="16" tileheight="16" tilecount="64" columns="8" objectalignment="center">
 <image source="ackack.png" width="128" height="128"/>
 <tile id="0"><properties><property name="terrain" value="ground"/></properties></tile>
 <tile id="1"><properties><property name="terrain" value="shallows"/></properties></tile>
 <tile id="2"><properties><property name="terrain" value="water"/></properties></tile>
 <tile id="3"><properties><property name="terrain" value="cliff"/></properties></tile>
 <tile id="4"><properties><property name="terrain" value="rock"/></properties></tile>
 <tile id="5"><properties><property name="terrain" value="forest"/></properties></tile>
 <tile id="6"><properties><property name="ramp" type="bool" value="true"/></properties></tile>
 <tile id="8" type="start"/>
 <tile id="9" type="mass"/>
 <tile id="10" type="wreck"><properties><property name="unit" value="tank"/></properties></tile>
 <tile id="16"><properties><property name="level" type="int" value="0"/></properties></tile>
 <tile id="17"><properties><property name="level" type="int" value="2"/></properties></tile>
 <tile id="18"><properties><property name="level" type="int" value="4"/></properties></tile>
 <tile id="19"><properties><property name="level" type="int" value="6"/></properties></tile>
 <tile id="20"><properties><property name="level" type="int" value="8"/></properties></tile>
 <tile id="21"><properties><property name="level" type="int" value="10"/></properties></tile>
 <tile id="22"><properties><property name="level" type="int" value="12"/></properties></tile>
 <tile id="23"><properties><property name="level" type="int" value="14"/></properties></tile>
 <tile id="24"><properties><property name="level" type="int" value="16"/></properties></tile>
 <tile id="25"><properties><property name="level" type="int" value="18"/></properties></tile>
 <tile id="26"><properties><property name="level" type="int" value="20"/></properties></tile>
 <tile id="27"><properties><property name="level" type="int" value="22"/></properties></tile>
 <tile id="28"><properties><property name="level" type="int" value="24"/></properties></tile>
 <tile id="29"><properties><property name="level" type="int" value="26"/></properties></tile>
 <tile id="30"><properties><property name="level" type="int" value="28"/></properties></tile>
 <tile id="31"><properties><property name="level" type="int" value="30"/></properties></tile>
 <tile id="32"><properties><property name="level" type="int" value="32"/></properties></tile>
 <tile id="33"><properties><property name="level" type="int" value="34"/></properties></tile>
 <tile id="34"><properties><property name="level" type="int" value="36"/></properties></tile>
 <tile id="35"><properties><property name="level" type="int" value="38"/></properties></tile>
 <tile id="36"><properties><property name="level" type="int" value="40"/></properties></tile>
 <tile id="37"><properties><property name="level" type="int" value="42"/></properties></tile>
 <tile id="38"><properties><property name="level" type="int" value="44"/></properties></tile>
 <tile id="39"><properties><property name="level" type="int" value="46"/></properties></tile>
 <tile id="40"><properties><property name="level" type="int" value="48"/></properties></tile>
 <tile id="41"><properties><property name="level" type="int" value="50"/></properties></tile>
 <tile id="42"><properties><property name="level" type="int" value="52"/></properties></tile>
 <tile id="43"><properties><property name="level" type="int" value="54"/></properties></tile>
 <tile id="44"><properties><property name="level" type="int" value="56"/></properties></tile>
 <tile id="45"><properties><property name="level" type="int" value="58"/></properties></tile>
 <tile id="46"><properties><property name="level" type="int" value="60"/></properties></tile>
 <tile id="47"><properties><property name="level" type="int" value="62"/></properties></tile>
 <tile id="48"><properties><property name="level" type="int" value="64"/></properties></tile>
 <tile id="49"><properties><property name="level" type="int" value="66"/></properties></tile>
 <tile id="50"><properties><property name="level" type="int" value="68"/></properties></tile>
 <tile id="51"><properties><property name="level" type="int" value="70"/></properties></tile>
 <tile id="52"><properties><property name="level" type="int" value="72"/></properties></tile>
 <tile id="53"><properties><property name="level" type="int" value="74"/></properties></tile>
 <tile id="54"><properties><property name="level" type="int" value="76"/></properties></tile>
 <tile id="55"><properties><property name="level" type="int" value="78"/></properties></tile>
 <tile id="56"><properties><property name="level" type="int" value="80"/></properties></tile>
 <tile id="57"><properties><property name="level" type="int" value="82"/></properties></tile>
 <tile id="58"><properties><property name="level" type="int" value="84"/></properties></tile>
 <tile id="59"><properties><property name="level" type="int" value="86"/></properties></tile>
 <tile id="60"><properties><property name="level" type="int" value="88"/></properties></tile>
 <tile id="61"><properties><property name="level" type="int" value="90"/></properties></tile>
 <tile id="62"><properties><property name="level" type="int" value="92"/></properties></tile>
 <tile id="63"><properties><property name="level" type="int" value="94"/></properties></tile>
</tileset>
