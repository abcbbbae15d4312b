package lists_test

import (
	"testing"

	"hybridseg/stream/lists"
)

func TestNamesCarryTheirOwnIDs(t *testing.T) {
	for _, content := range []string{
		"ID;Name;Type;Aliases\ncrm-7;Acme;company;ACME Corp\n;Zentrovia;place;\n",
		"Acme, company, ACME Corp, id=crm-7\nZentrovia, place\n",
		"Acme, company, ID = crm-7, ACME Corp\nZentrovia, place\n",
	} {
		names, err := lists.ReadNames(writeFile(t, content))
		if err != nil || len(names) != 2 || names[0].ID != "crm-7" || len(names[0].Aliases) != 1 || names[1].ID != "" {
			t.Errorf("%q: got %+v, %v", content, names, err)
		}
	}
}
