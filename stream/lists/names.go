package lists

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"hybridseg/ner"
	"hybridseg/stream/internal/tabular"
)

// ReadNames reads a user's own names: a row each, of name, type and aliases. A type is a shipped
// one, or one of modelTypes, which are those of a user's own model.
func ReadNames(path string, modelTypes ...string) ([]ner.Name, error) {
	text, err := readList(path)
	if err != nil {
		return nil, err
	}
	rows, err := readRows(text, rateNamesHeader)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	rows = slices.DeleteFunc(rows, isTitle)
	var names []ner.Name
	header, columns := []string(nil), nameColumnsOf(nil)
	firstOf := map[string]int{} // by key
	for i, r := range rows {
		if !slices.Equal(header, r.header) {
			header, columns = r.header, nameColumnsOf(r.header)
		}
		name, err := columns.read(r.cells, modelTypes)
		key := ner.Key(name.Name)
		if first, seen := firstOf[key]; !seen {
			firstOf[key] = i
		} else if err == nil && names[first].Type != name.Type {
			err = fmt.Errorf("%q is also on line %d, as %s", name.Name, rows[first].line, names[first].Type)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: line %d: %w", path, r.line, err)
		}
		names = append(names, name)
	}
	return names, nil
}

type nameColumn int

const (
	ignoredColumn nameColumn = iota
	spellingColumn
	typeColumn
	aliasColumn
	idColumn
)

// nameColumns gives each cell's meaning. Cells beyond the last column are more of the same.
type nameColumns []nameColumn

// nameColumnsOf reads a header, which may be nil.
func nameColumnsOf(header []string) nameColumns {
	if header == nil {
		return nameColumns{spellingColumn, typeColumn, aliasColumn}
	}
	columns := make(nameColumns, len(header))
	for j, cell := range header {
		switch cell = strings.ToLower(cell); {
		case cell == "name" || cell == "names" || cell == "entity":
			columns[j] = spellingColumn
		case cell == "type" || cell == "kind" || cell == "category":
			columns[j] = typeColumn
		case cell == "id":
			columns[j] = idColumn
		case strings.HasPrefix(cell, "alias") || cell == "aka" || cell == "" && j > 0 && columns[j-1] == aliasColumn:
			columns[j] = aliasColumn
		}
	}
	return append(columns, aliasColumn)
}

func rateNamesHeader(names []string) int {
	switch columns := nameColumnsOf(names)[:len(names)]; {
	case !slices.Contains(columns, spellingColumn):
		return 0
	case slices.Contains(columns, typeColumn), slices.Contains(columns, aliasColumn), slices.Contains(columns, idColumn):
		return tabular.Sure
	}
	return 1
}

// isTitle reports whether a row above the header is no name's. One that was added at the top has a type.
func isTitle(r row) bool {
	return r.above && !slices.ContainsFunc(r.cells[1:], func(cell string) bool { return ShippedType(cell) != "" })
}

// typeInName matches "Acme: company", "Acme = company", "Acme - company" and "Acme (company)".
var typeInName = regexp.MustCompile(`^(.+?)\s*(?:[:=(]| - )\s*([\w-]+)\)?$`)

// idCell gives an id to a row of a file with no header.
var idCell = regexp.MustCompile(`^(?i:id)\s*=\s*(\S.*)$`)

func (columns nameColumns) read(cells, modelTypes []string) (ner.Name, error) {
	name := ner.Name{Type: ner.Other}
	for i, cell := range cells {
		if cell == "" {
			continue
		}
		if id := idCell.FindStringSubmatch(cell); id != nil && i > 0 {
			name.ID = id[1]
			continue
		}
		switch columns[min(i, len(columns)-1)] {
		case spellingColumn:
			name.Name = cell
		case typeColumn:
			var err error
			if name.Type, err = parseType(cell, modelTypes); err != nil {
				return name, fmt.Errorf("%w (a row is: name, type, aliases)", err)
			}
		case aliasColumn:
			for alias := range strings.FieldsFuncSeq(cell, partsEntries) {
				if alias = strings.TrimSpace(alias); alias != "" {
					name.Aliases = append(name.Aliases, alias)
				}
			}
		case idColumn:
			name.ID = cell
		case ignoredColumn:
		}
	}
	if parts := typeInName.FindStringSubmatch(name.Name); parts != nil && len(cells) == 1 {
		if entityType, err := parseType(parts[2], modelTypes); err == nil {
			name.Name, name.Type = parts[1], entityType
		}
	}
	if ner.Key(name.Name) == "" {
		return name, fmt.Errorf("the row %q has no name", strings.Join(cells, ","))
	}
	return name, nil
}
