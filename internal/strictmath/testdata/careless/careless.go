// Package careless has functions whose results depend on the processor.
package careless

import "math"

func Sum(a, b, c float64) float64        { return a*b + c }
func Difference(a, b, c float32) float32 { return c - a*b }
func Exp(x float64) float64              { return math.Exp(x) }
func Exp2(x float64) float64             { return math.Exp2(x) }
func Log(x float64) float64              { return math.Log(x) }
func Pow(x, y float64) float64           { return math.Pow(x, y) }
