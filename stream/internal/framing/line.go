package framing

import (
	"bufio"
	"errors"
	"io"
)

// MaxRecordBytes bounds a record, a line or a row.
const MaxRecordBytes = 8 << 20

// AppendLine reads a line, with its ending. It stops appending once the record is over the limit,
// and so is sure to be rejected. It returns io.EOF only if there is no line.
func AppendLine(record []byte, in *bufio.Reader) ([]byte, error) {
	for start := len(record); ; {
		piece, err := in.ReadSlice('\n')
		if len(record) <= MaxRecordBytes {
			record = append(record, piece...)
		}
		if err == io.EOF && len(record) > start {
			return record, nil
		} else if !errors.Is(err, bufio.ErrBufferFull) {
			return record, err
		}
	}
}
