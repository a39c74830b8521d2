<?xml version="1.0" encoding="UTF-8"?>
<nomen.entityAnnotation>
	<document docName="c">
		<annotation>
			<mention>Directive 95/46/EC</mention>
			<wikiName>31995L0046</wikiName>
			<offset>11</offset>
			<length>18</length>
		</annotation>
	</document>
</nomen.entityAnnotation>
