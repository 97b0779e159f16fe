#include "go_asm.h"
#include "textflag.h"

// ROW plays the row at some bytes from SI. Above and own have each cell's three in their low bits.
// Z3 takes those bits of above, and the next three from the row below. Above then gets the threes of that row.
#define ROW(at, above, own) \
	VPBROADCASTQ (at+8)(SI), Z2; \
	VPMULTISHIFTQB Z2, Z13, Z3; \
	VPTERNLOGQ $0xD8, Z14, above, Z3; \
	VPMULTISHIFTQB Z2, Z12, above; \
	VPERMB Z10, Z3, Z3; \
	VPERMB Z11, own, Z4; \
	VPTESTMB Z3, Z4, K1; \
	KMOVQ K1, at(SI)

TEXT ·lookUp512(SB), NOSPLIT, $0-24
	MOVQ square+0(FP), DI
	MOVQ rounds+8(FP), DX
	MOVQ l+16(FP), AX
	VMOVDQU64 lookup_cases(AX), Z10
	VMOVDQU64 lookup_bits(AX), Z11
	VMOVDQU64 lookup_low(AX), Z12
	VMOVDQU64 lookup_shift(AX), Z13
	MOVL $7, AX
	VPBROADCASTB AX, Z14

round:
	// With DX rounds to go, the centre needs the rows from 17-DX to 46+DX, which are 15+DX pairs.
	MOVQ $17, SI
	SUBQ DX, SI
	LEAQ (DI)(SI*8), SI
	LEAQ 15(DX), CX
	VPMULTISHIFTQB.BCST -8(SI), Z12, Z0
	VPMULTISHIFTQB.BCST (SI), Z12, Z1

pair:
	ROW(0, Z0, Z1)
	ROW(8, Z1, Z0)
	ADDQ $16, SI
	DECQ CX
	JNZ pair
	DECQ DX
	JNZ round
	VZEROUPPER
	RET
