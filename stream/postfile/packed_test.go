package postfile_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parquet-go/parquet-go"
	"github.com/xuri/excelize/v2"

	"hybridseg/stream/post"
)

// workbook returns one whose sheets have these rows.
func workbook(tb testing.TB, from1904 bool, sheets ...[][]any) string {
	book := excelize.NewFile()
	err := book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &from1904})
	for i, rows := range sheets {
		name := fmt.Sprint("Sheet", i+1)
		_, sheetErr := book.NewSheet(name)
		err = errors.Join(err, sheetErr)
		for j, row := range rows {
			err = errors.Join(err, book.SetSheetRow(name, fmt.Sprint("A", j+1), &row))
		}
	}
	var out bytes.Buffer
	if err = errors.Join(err, book.Write(&out)); err != nil {
		tb.Fatal(err)
	}
	return out.String()
}

func asParquet[Row any](tb testing.TB, rows ...Row) string {
	var out bytes.Buffer
	if err := parquet.Write(&out, rows, parquet.MaxRowsPerRowGroup(1000)); err != nil {
		tb.Fatal(err)
	}
	return out.String()
}

func TestEverySheetOfPostsIsRead(t *testing.T) {
	when := noon.Add(time.Second)
	for _, from1904 := range []bool{false, true} {
		file := piped("stdin", workbook(t, from1904,
			[][]any{{"About this report"}},
			[][]any{{"Tweets"}, {}, {nil, "Date", "Text", "User"}, {nil, when, "A", 101}, {nil, "soon", "X"}, {nil, when}},
			[][]any{{"id", "text"}, {1.763534653748150e18, "B"}}))
		var told []string
		file.OnColumns = func(sheet string, used post.Columns) { told = append(told, sheet+" "+used.Text) }
		read(file).check(t, []post.Post{{Time: when, Author: "101", Text: "A"}, {Time: when}, {Text: "B"}}, "5:bad_time")
		if want := []string{"Sheet1 ", `Sheet2 "Text"`, `Sheet3 "text"`}; !slices.Equal(told, want) {
			t.Errorf("got %q, want %q", told, want)
		}
	}
}

func TestParquetTypes(t *testing.T) {
	type user struct {
		ID int64 `parquet:"id"`
	}
	type row struct {
		ID    [9]byte  `parquet:"id,decimal(0:20)"`
		Date  int32    `parquet:"date,date"`
		Clock int64    `parquet:"time,time(microsecond)"`
		Zone  string   `parquet:"timezone"`
		User  *user    `parquet:"user,optional"`
		Langs []string `parquet:"langs,list"`
		Text  string   `parquet:"text"`
		Score float32  `parquet:"score"`
	}
	day, clock := int32(noon.Unix()/(24*60*60)), (13 * time.Hour).Microseconds()
	content := asParquet(t,
		row{[9]byte{1: 0x10, 8: 1}, day, clock, "Europe/Paris", &user{1<<60 + 3}, []string{"en", "pt"}, "A", 1},
		row{ID: [9]byte{8: 2}, Date: day, Clock: clock, Zone: "+01:00", Text: "B"})
	read(saved(t, "posts.parquet", content)).check(t, []post.Post{
		{ID: "1152921504606846977", Time: noon, Author: "1152921504606846979", Lang: "en,pt", Text: "A"}, {ID: "2", Time: noon, Text: "B"},
	})
}

func TestDamagedWorkbooksAndParquetSayWhy(t *testing.T) {
	for name, want := range map[string]string{"posts.xlsx": "an .xlsx workbook", "posts.parquet": "Parquet"} {
		content := fileContent(t, "testdata/exports/"+name)
		read(piped(name, content[:len(content)-30])).checkError(t, "cannot read it as "+want)
		read(piped(name, content[:100]+strings.Repeat("\xff", len(content)/2)+content[100+len(content)/2:])).checkError(t, "cannot read it as "+want)
	}
	read(piped("old.xls", "\xd0\xcf\x11\xe0\xa1")).checkError(t, "save it as .xlsx")

	var huge bytes.Buffer
	w := zip.NewWriter(&huge)
	_, err := w.CreateRaw(&zip.FileHeader{Name: "xl/workbook.xml", UncompressedSize64: 1 << 31})
	must(t, errors.Join(err, w.Close()))
	read(piped("huge.xlsx", huge.String())).checkError(t, "over the limit of 1024 MiB")
}
