// Package jsontext appends JSON values as encoding/json writes them, with a short way for the usual ones.
package jsontext

import (
	"strconv"

	"github.com/tidwall/gjson"
)

// plain marks the bytes that stand for themselves in a string.
var plain = func() (is [256]bool) {
	for c := ' '; c <= '~'; c++ {
		is[c] = c != '"' && c != '\\' && c != '<' && c != '>' && c != '&'
	}
	return is
}()

// AppendString appends s in quotes.
func AppendString(b []byte, s string) []byte {
	for i := range len(s) {
		if !plain[s[i]] {
			return gjson.AppendJSONString(b, s)
		}
	}
	return append(append(append(b, '"'), s...), '"')
}

// AppendInt appends n.
func AppendInt(b []byte, n int) []byte {
	switch {
	case 0 <= n && n < 10:
		return append(b, byte('0'+n))
	case 10 <= n && n < 100:
		return append(b, byte('0'+n/10), byte('0'+n%10))
	}
	return strconv.AppendInt(b, int64(n), 10)
}

// AppendFloat appends x, which usually has no more than two decimals.
func AppendFloat(b []byte, x float64) []byte {
	const mostExact = 1e7
	hundredths := int(float64(x*100) + 0.5)
	if x <= 0 || x > mostExact || float64(hundredths)/100 != x {
		return strconv.AppendFloat(b, x, 'f', -1, 64)
	}
	switch b = AppendInt(b, hundredths/100); {
	case hundredths%100 == 0:
		return b
	case hundredths%10 == 0:
		return append(b, '.', byte('0'+hundredths/10%10))
	}
	return append(b, '.', byte('0'+hundredths/10%10), byte('0'+hundredths%10))
}
