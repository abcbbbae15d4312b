package tabular

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"math/big"
	"strconv"
	"time"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/format"
)

const parquetFormat = "Parquet"

// parquet reads only the columns that are wanted. Its rows are numbered from 1, below a header at 0.
func (r Reader) parquet(file File) (*Table, error) {
	return guarded(parquetFormat, func() (*Table, error) {
		opened, err := parquet.OpenFile(file, file.Size(), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
		if err != nil {
			return nil, err
		}
		t, wanted, fields := &Table{}, parquet.Group{}, opened.Schema().Fields()
		for _, field := range fields {
			if t.Header.Cells = append(t.Header.Cells, field.Name()); r.Wants == nil || r.Wants(field.Name()) {
				wanted[field.Name()] = withoutDecimal(field)
			}
		}
		if err := checkRowGroups(opened, wanted); err != nil {
			return nil, err
		}
		rows := &parquetRows{fields: fields, values: map[string]any{}}
		if len(wanted) > 0 {
			rows.reader, rows.left = parquet.NewGenericReader[map[string]any](opened, parquet.NewSchema("", wanted)), opened.NumRows()
		}
		t.next = rows.next
		return t, nil
	})
}

// withoutDecimal asks for a decimal's digits, which the library would round to a float. Warehouses export ids as such.
func withoutDecimal(field parquet.Field) parquet.Node {
	if _, isDecimal := logicalType(field).(*format.DecimalType); !isDecimal {
		return field
	}
	switch field.Type().Kind() {
	case parquet.Int32, parquet.Int64:
		return parquet.Optional(parquet.Leaf(parquet.Int64Type))
	default:
		return parquet.Optional(parquet.Leaf(parquet.ByteArrayType))
	}
}

func logicalType(field parquet.Field) format.LogicalTypeValue {
	if t := field.Type().LogicalType(); t != nil {
		return t.Value
	}
	return nil
}

func checkRowGroups(file *parquet.File, wanted parquet.Group) error {
	for _, group := range file.Metadata().RowGroups {
		var size int64
		for _, column := range group.Columns {
			if wanted[column.MetaData.PathInSchema[0]] != nil {
				size += column.MetaData.TotalUncompressedSize
			}
		}
		if size > MaxUnpackedBytes {
			return fmt.Errorf("a row group is over the limit of %d MiB: write smaller ones", MaxUnpackedBytes>>20)
		}
	}
	return nil
}

type parquetRows struct {
	reader *parquet.GenericReader[map[string]any]
	fields []parquet.Field
	values map[string]any
	left   int64
	line   int
}

func (p *parquetRows) next() (Row, error) {
	if p.left == 0 {
		return Row{}, io.EOF
	}
	p.left, p.line = p.left-1, p.line+1
	return guarded(parquetFormat, func() (Row, error) {
		clear(p.values)
		if n, err := p.reader.Read([]map[string]any{p.values}); err != nil && !errors.Is(err, io.EOF) {
			return Row{}, err
		} else if n == 0 {
			return Row{}, errors.New("it has fewer rows than it says")
		}
		cells := make([]string, len(p.fields))
		for i, field := range p.fields {
			cells[i] = cellOf(p.values[field.Name()], field)
		}
		return bounded(p.line, cells), nil
	})
}

// cellOf writes a value as a data frame would in CSV, with JSON for a struct or a list.
func cellOf(value any, field parquet.Field) string {
	logical := logicalType(field)
	if decimal, ok := logical.(*format.DecimalType); ok && value != nil {
		return decimalCell(value, int(decimal.Scale))
	}
	switch v := plain(value).(type) {
	case nil:
		return ""
	case string:
		return v
	case int64:
		return integerCell(v, logical)
	case int32:
		return integerCell(int64(v), logical)
	default:
		text, _ := json.Marshal(v) // plain has left nothing that JSON lacks
		return string(text)
	}
}

// plain replaces what JSON has no form for, or would misrepresent.
func plain(value any) any {
	switch v := value.(type) {
	case []byte:
		return string(v)
	case deprecated.Int96: // a time, from Spark or Hive: nanoseconds, and a Julian day
		const unixEpoch = 2440588
		return time.Unix((int64(v[2])-unixEpoch)*daySeconds, int64(v[1])<<32|int64(v[0])).UTC().Format(localTime)
	case float32:
		return plain(float64(v))
	case float64:
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return nil
		} else if math.Abs(v) > 1<<53 { // so that a rounded id shows as one
			return json.Number(strconv.FormatFloat(v, 'e', -1, 64))
		}
	case map[string]any:
		for key, member := range v {
			v[key] = plain(member)
		}
	case []any:
		for i, element := range v {
			v[i] = plain(element)
		}
	}
	return value
}

const (
	daySeconds = 24 * 60 * 60
	localTime  = "2006-01-02 15:04:05.999999999"
)

func integerCell(n int64, logical format.LogicalTypeValue) string {
	switch t := logical.(type) {
	case *format.DateType:
		return time.Unix(n*daySeconds, 0).UTC().Format(time.DateOnly)
	case *format.TimeType:
		return instant(n, t.Unit).Format("15:04:05.999999999")
	case *format.TimestampType:
		if t.IsAdjustedToUTC {
			return instant(n, t.Unit).Format(time.RFC3339Nano)
		}
		return instant(n, t.Unit).Format(localTime)
	case *format.IntType:
		if !t.IsSigned && t.BitWidth == 32 {
			return strconv.FormatUint(uint64(uint32(n)), 10)
		} else if !t.IsSigned {
			return strconv.FormatUint(uint64(n), 10)
		}
	}
	return strconv.FormatInt(n, 10)
}

// decimalCell takes an integer, or one in big-endian two's complement.
func decimalCell(value any, scale int) string {
	digits := new(big.Int)
	if bytes, ok := plain(value).(string); !ok {
		digits.SetString(fmt.Sprint(value), 10)
	} else if digits.SetBytes([]byte(bytes)); bytes >= "\x80" {
		digits.Sub(digits, new(big.Int).Lsh(big.NewInt(1), uint(8*len(bytes))))
	}
	const mostPlaces = 76
	scale = min(max(scale, 0), mostPlaces)
	number := new(big.Rat).SetFrac(digits, new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(scale)), nil))
	if number.IsInt() {
		return number.RatString()
	}
	return number.FloatString(scale)
}

func instant(n int64, unit format.TimeUnit) time.Time {
	switch unit.Value.(type) {
	case *format.MilliSeconds:
		return time.UnixMilli(n).UTC()
	case *format.MicroSeconds:
		return time.UnixMicro(n).UTC()
	}
	return time.Unix(0, n).UTC()
}
