//go:build !purego

#include "textflag.h"

// func prefetch(p unsafe.Pointer)
TEXT ·prefetch(SB), NOSPLIT, $0-8
	MOVQ       p+0(FP), AX
	PREFETCHT0 (AX)
	RET

// func addProductAVX2(out, xs, matrix []float32)
TEXT ·addProductAVX2(SB), NOSPLIT, $0-72
	MOVQ out_base+0(FP), DI
	MOVQ out_len+8(FP), CX
	MOVQ xs_base+24(FP), SI
	MOVQ xs_len+32(FP), DX
	MOVQ matrix_base+48(FP), BX
	LEAQ (CX*4), R8             // bytes in a row

block:
	SUBQ    $16, CX
	JLT     done
	VMOVUPS (DI), Y0
	VMOVUPS 32(DI), Y1
	MOVQ    BX, R9
	XORQ    AX, AX
	JMP     next

row:
	VBROADCASTSS (SI)(AX*4), Y2
	VMULPS       (R9), Y2, Y3
	VMULPS       32(R9), Y2, Y4
	VADDPS       Y3, Y0, Y0
	VADDPS       Y4, Y1, Y1
	ADDQ         R8, R9
	INCQ         AX

next:
	CMPQ    AX, DX
	JLT     row
	VMOVUPS Y0, (DI)
	VMOVUPS Y1, 32(DI)
	ADDQ    $64, DI
	ADDQ    $64, BX
	JMP     block

done:
	VZEROUPPER
	RET
