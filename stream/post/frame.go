package post

import "github.com/tidwall/gjson"

// addFrame reports whether an object is a whole data frame, as pandas and R write one, and adds its rows.
func (b *batch) addFrame(object gjson.Result) bool {
	if names, data := object.Get("columns"), object.Get("data"); names.IsArray() && data.IsArray() {
		return b.addRows(names.Array(), data)
	}
	label, count := "", 0
	for name, column := range object.ForEach {
		if column.Type != gjson.JSON {
			return false
		}
		if count == 0 && isDigits(name.Str) && column.IsObject() { // an object for each row
			for _, row := range object.ForEach {
				b.addValue(row, nil)
			}
			return true
		}
		firstLabel, firstCell := firstMember(column)
		if count > 0 && firstLabel != label || column.IsArray() && firstCell.IsObject() && count == 0 {
			return false
		}
		label, count = firstLabel, count+1
	}
	return (count > 1 || label == "" || isDigits(label)) && b.addColumns(object)
}

// addRows adds rows that are lists of cells.
func (b *batch) addRows(names []gjson.Result, rows gjson.Result) bool {
	header := make([]string, len(names))
	for i, name := range names {
		header[i] = name.String()
	}
	return b.addTable(header, func(t *Table) {
		for row := range elements(rows) {
			cells := row.Array()
			t.addRow(b, len(cells), func(i int) value { return valueOf(cells[i]) })
		}
	})
}

// addColumns adds the rows of an object whose members are columns.
func (b *batch) addColumns(object gjson.Result) bool {
	var header []string
	var columns []value
	for name, column := range object.ForEach {
		header, columns = append(header, name.Str), append(columns, valueOf(column))
	}
	return b.addTable(header, func(t *Table) {
		cells, rows := make([][]value, len(columns)), -1
		for _, i := range t.columns {
			for _, cell := range columns[i].json().ForEach {
				cells[i] = append(cells[i], valueOf(cell))
			}
			if rows >= 0 && len(cells[i]) != rows {
				b.fail(reject(Malformed, "the column %.40q has %d rows, and those before it %d", header[i], len(cells[i]), rows))
				return
			}
			rows = len(cells[i])
		}
		for row := range rows {
			t.addRow(b, len(cells), func(i int) value { return cells[i][row] })
		}
	})
}

func (b *batch) addTable(header []string, addRows func(*Table)) bool {
	t := b.Table(header)
	if t == nil || b.table != nil {
		return false
	}
	b.table = t
	addRows(t)
	b.table = nil
	return true
}
