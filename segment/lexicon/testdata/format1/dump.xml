<mediawiki>
<page><title>Orlovale</title><ns>0</ns><revision><text>
A town on the [[Brindle River]], with a [[salt mill]]. The OVR ferry crosses the Brindle River.
</text></revision></page>
<page><title>Brindle River</title><ns>0</ns><revision><text>
It floods [[Orlovale]] and the salt mill, and feeds [[नीली झील]].
</text></revision></page>
<page><title>Feria del Viento Azul Ñ (fair)</title><ns>0</ns><redirect title="Orlovale"/></page>
</mediawiki>
