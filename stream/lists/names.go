package lists

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"hybridseg/internal/delimited"
	"hybridseg/ner"
)

// ReadNames reads a user's own names: a row each, of name, type and aliases. A type is a shipped
// one, or one of modelTypes, which are those of a user's own model.
func ReadNames(path string, modelTypes ...string) ([]ner.Name, error) {
	text, err := readList(path)
	if err != nil {
		return nil, err
	}
	rows, err := splitRows(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	columns, rows := nameColumnsOf(rows)
	var names []ner.Name
	firstOf := map[string]int{} // by key
	for i, r := range rows {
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

// nameColumnsOf looks for a header, and returns the rows below it. Above it is a title.
func nameColumnsOf(rows []row) (nameColumns, []row) {
	for i, r := range rows {
		columns := make(nameColumns, len(r.cells))
		for j, cell := range r.cells {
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
		isTitled := slices.Contains(columns, typeColumn) || slices.Contains(columns, aliasColumn)
		if slices.Contains(columns, spellingColumn) && (i == 0 || isTitled) {
			return append(columns, aliasColumn), rows[i+1:]
		}
	}
	return nameColumns{spellingColumn, typeColumn, aliasColumn}, rows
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
			for alias := range strings.FieldsFuncSeq(cell, delimited.IsSeparator) {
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
