// Package strictmath has exponentials and logarithms that give the same bits on every processor.
// Those of package math differ between amd64 and arm64, and among amd64 processors.
//
// Code whose results are published must also round each product before it is added, as in
// float64(a*b) + c. Otherwise the compiler may fuse the two on arm64. A test here checks both rules.
package strictmath

import "math"

// ln2High has so few bits that its product with an exponent is exact.
const (
	ln2High = 0x1.62e42fep-1
	ln2Low  = math.Ln2 - ln2High
)

// beyondRange is a power of two at which a float64 has overflowed, or underflowed at its negative.
const beyondRange = 1100

// Exp returns e^x.
func Exp(x float64) float64 {
	x = max(-beyondRange, min(x, beyondRange))
	twos := math.RoundToEven(x * math.Log2E)
	return timesPowerOfTwo(expNearZero(x-float64(twos*ln2High)-float64(twos*ln2Low)), int(twos))
}

// Exp2 returns 2^x, exactly for a whole x.
func Exp2(x float64) float64 {
	x = max(-beyondRange, min(x, beyondRange))
	twos := math.RoundToEven(x)
	return timesPowerOfTwo(expNearZero(float64((x-twos)*math.Ln2)), int(twos))
}

// expNearZero is the Padé approximant of degree six, for an x within ln(2)/2 of zero.
func expNearZero(x float64) float64 {
	square := float64(x * x)
	even := polynomial(square, 1.0/665280, 1.0/792, 5.0/44, 1)
	odd := float64(x * polynomial(square, 1.0/15840, 1.0/66, 1.0/2))
	return 1 + (odd+odd)/(even-odd)
}

// Log returns the natural logarithm of x.
func Log(x float64) float64 {
	twos, rest := splitLog(x)
	return float64(twos*ln2High) + (rest + float64(twos*ln2Low))
}

// Log2 returns the binary logarithm of x, exactly for a power of two.
func Log2(x float64) float64 {
	twos, rest := splitLog(x)
	return twos + float64(rest*math.Log2E)
}

// Log10 returns the decimal logarithm of x.
func Log10(x float64) float64 { return float64(Log(x) * math.Log10E) }

// splitLog returns ln(x) as twos·ln(2) + rest. The rest is by the series of 2·artanh.
func splitLog(x float64) (twos, rest float64) {
	switch {
	case x == 0:
		return 0, math.Inf(-1)
	case x < 0:
		return 0, math.NaN()
	case x > math.MaxFloat64:
		return 0, x
	}
	nearOne, exponent := math.Frexp(x)
	if nearOne < math.Sqrt2/2 {
		nearOne, exponent = nearOne+nearOne, exponent-1
	}
	s := (nearOne - 1) / (nearOne + 1)
	series := polynomial(float64(s*s), 2.0/19, 2.0/17, 2.0/15, 2.0/13, 2.0/11, 2.0/9, 2.0/7, 2.0/5, 2.0/3, 2)
	return float64(exponent), float64(s * series)
}

// polynomial takes the coefficient of the highest power first.
func polynomial(x float64, coefficients ...float64) float64 {
	sum := coefficients[0]
	for _, c := range coefficients[1:] {
		sum = float64(sum*x) + c
	}
	return sum
}

// timesPowerOfTwo is math.Ldexp, which is slow for the sake of the extremes.
func timesPowerOfTwo(nearOne float64, twos int) float64 {
	const bias, fractionBits = 1023, 52
	if twos < -1000 || twos > 1000 {
		return math.Ldexp(nearOne, twos)
	}
	return float64(nearOne * math.Float64frombits(uint64(bias+twos)<<fractionBits))
}
