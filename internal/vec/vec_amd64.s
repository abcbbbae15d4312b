//go:build !purego

#include "textflag.h"

// func prefetch(p unsafe.Pointer, bytes int)
TEXT ·prefetch(SB), NOSPLIT, $0-16
	MOVQ p+0(FP), AX
	MOVQ bytes+8(FP), CX

line:
	PREFETCHT0 -1(AX)(CX*1)
	SUBQ       $64, CX
	JGT        line
	PREFETCHT0 (AX)
	RET

// func prefetchEach(p unsafe.Pointer, offsets []uint, bytes int)
TEXT ·prefetchEach(SB), NOSPLIT, $0-40
	MOVQ p+0(FP), AX
	MOVQ offsets_base+8(FP), SI
	MOVQ offsets_len+16(FP), CX
	MOVQ bytes+32(FP), BX
	LEAQ -1(AX)(BX*1), BX
	JMP  next

offset:
	MOVQ       (SI), DX
	PREFETCHT0 (AX)(DX*1)
	PREFETCHT0 (BX)(DX*1)
	ADDQ       $8, SI

next:
	SUBQ $1, CX
	JGE  offset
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

// func addAVX2(sums, other []int16)
TEXT ·addAVX2(SB), NOSPLIT, $0-48
	MOVQ sums_base+0(FP), DI
	MOVQ sums_len+8(FP), CX
	MOVQ other_base+24(FP), SI

block:
	SUBQ    $16, CX
	JLT     done
	VMOVDQU (DI)(CX*2), Y0
	VPADDW  (SI)(CX*2), Y0, Y0
	VMOVDQU Y0, (DI)(CX*2)
	JMP     block

done:
	VZEROUPPER
	RET

// func addRowsAVX2(sums []int16, table []byte, starts []uint)
TEXT ·addRowsAVX2(SB), NOSPLIT, $0-72
	MOVQ sums_base+0(FP), DI
	MOVQ sums_len+8(FP), CX
	MOVQ table_base+24(FP), BX
	MOVQ starts_base+48(FP), SI
	MOVQ starts_len+56(FP), DX

block:
	SUBQ    $16, CX
	JLT     done
	VMOVDQU (DI), Y0
	XORQ    AX, AX
	JMP     next

row:
	MOVQ      (SI)(AX*8), R8
	VPMOVSXBW (BX)(R8*1), Y1
	VPADDW    Y1, Y0, Y0
	INCQ      AX

next:
	CMPQ    AX, DX
	JLT     row
	VMOVDQU Y0, (DI)
	ADDQ    $32, DI
	ADDQ    $16, BX
	JMP     block

done:
	VZEROUPPER
	RET

// func sumRowsAVX2(out, table []float32, starts []uint)
TEXT ·sumRowsAVX2(SB), NOSPLIT, $0-72
	MOVQ out_base+0(FP), DI
	MOVQ out_len+8(FP), CX
	MOVQ table_base+24(FP), BX
	MOVQ starts_base+48(FP), SI
	MOVQ starts_len+56(FP), DX

block:
	SUBQ    $16, CX
	JLT     done
	VMOVUPS (DI), Y0
	VMOVUPS 32(DI), Y1
	XORQ    AX, AX
	JMP     next

row:
	MOVQ   (SI)(AX*8), R8
	VADDPS (BX)(R8*4), Y0, Y0
	VADDPS 32(BX)(R8*4), Y1, Y1
	INCQ   AX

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

// func descendAVX2(table, gradient []float32, starts []uint, rate, decay float32)
TEXT ·descendAVX2(SB), NOSPLIT, $0-80
	MOVQ         table_base+0(FP), BX
	MOVQ         gradient_base+24(FP), DI
	MOVQ         gradient_len+32(FP), CX
	MOVQ         starts_base+48(FP), SI
	MOVQ         starts_len+56(FP), DX
	VBROADCASTSS rate+72(FP), Y6
	VBROADCASTSS decay+76(FP), Y7
	LEAQ         (BX)(CX*4), R9        // the squares

half:
	SUBQ    $8, CX
	JLT     done
	VMOVUPS (DI), Y5
	XORQ    AX, AX
	JMP     next

row:
	MOVQ    (SI)(AX*8), R8
	VMOVUPS (BX)(R8*4), Y0
	VMULPS  Y7, Y0, Y1
	VSUBPS  Y1, Y5, Y1
	VMULPS  Y1, Y1, Y2
	VADDPS  (R9)(R8*4), Y2, Y2
	VMOVUPS Y2, (R9)(R8*4)
	VSQRTPS Y2, Y2
	VMULPS  Y6, Y1, Y1
	VDIVPS  Y2, Y1, Y1
	VADDPS  Y1, Y0, Y0
	VMOVUPS Y0, (BX)(R8*4)
	INCQ    AX

next:
	CMPQ AX, DX
	JLT  row
	ADDQ $32, DI
	ADDQ $32, BX
	ADDQ $32, R9
	JMP  half

done:
	VZEROUPPER
	RET
