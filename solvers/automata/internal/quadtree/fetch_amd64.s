#include "textflag.h"

TEXT ·fetch(SB), NOSPLIT, $0-44
	MOVQ base+0(FP), DI
	MOVQ size+8(FP), R8
	MOVQ numbers_base+16(FP), SI
	MOVQ numbers_len+24(FP), CX
	MOVL mask+40(FP), DX
	LEAQ (SI)(CX*4), CX
	JMP  test

next:
	MOVL  (SI), AX
	ANDL  DX, AX
	IMULQ R8, AX
	PREFETCHT0 (DI)(AX*1)
	ADDQ  $4, SI

test:
	CMPQ SI, CX
	JB   next
	RET
