package tabular

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/xuri/excelize/v2"
)

const workbookFormat = "an .xlsx workbook"

// eachSheet gives cells as they are stored, not as they are shown: a format would round ids, and
// drop seconds. So a date is its count of days.
func (r Reader) eachSheet(file File, use func(*Table) bool) error {
	book, err := guarded(workbookFormat, func() (*excelize.File, error) {
		// With equal limits, no part is spilled to a temporary file.
		limits := excelize.Options{RawCellValue: true, UnzipSizeLimit: MaxUnpackedBytes, UnzipXMLSizeLimit: MaxUnpackedBytes}
		if err := checkWorkbook(file); err != nil {
			return nil, err
		}
		return excelize.OpenReader(io.NewSectionReader(file, 0, file.Size()), limits)
	})
	if err != nil {
		return err
	}
	properties, _ := book.GetWorkbookProps()
	for _, sheet := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(sheet); !visible {
			continue
		}
		rows, err := guarded(workbookFormat, func() (*excelize.Rows, error) { return book.Rows(sheet) })
		if err != nil {
			return err
		}
		t, err := r.fromRows((&sheetRows{Rows: rows}).next)
		if err != nil {
			return err
		}
		if t.Sheet, t.From1904 = sheet, properties.Date1904 != nil && *properties.Date1904; !use(t) {
			break
		}
	}
	return nil
}

// checkWorkbook says what is wrong with a zip file in plainer words than the library does.
func checkWorkbook(file File) error {
	archive, err := zip.NewReader(file, file.Size())
	if err != nil {
		return err
	}
	size, found := uint64(0), false
	for _, part := range archive.File {
		size += min(part.UncompressedSize64, MaxUnpackedBytes+1)
		found = found || strings.HasSuffix(part.Name, "workbook.xml")
	}
	if !found {
		return errors.New("it is another zip file: save a sheet as .xlsx or CSV, or give an account's archive by a path that ends in .zip")
	} else if size > MaxUnpackedBytes {
		return fmt.Errorf("it unpacks to over the limit of %d MiB: save it as CSV", MaxUnpackedBytes>>20)
	}
	return nil
}

type sheetRows struct {
	*excelize.Rows
	line, width int
}

// next gives back the empty cells that a sheet leaves off the end of a row.
func (s *sheetRows) next() (Row, error) {
	more := false
	cells, err := guarded(workbookFormat, func() ([]string, error) {
		if more = s.Next(); !more {
			return nil, s.Error()
		}
		return s.Columns()
	})
	if err == nil && !more {
		err = io.EOF
	}
	if s.line, s.width = s.line+1, max(s.width, len(cells)); len(cells) > 0 {
		cells = append(cells, make([]string, s.width-len(cells))...)
	}
	return bounded(s.line, cells), err
}
