#include "textflag.h"

// KEY_BIT sets the bit in Z4 in the keys of the 16 cells whose bits lie at some bytes from DX.
#define KEY_BIT(at, keys) KMOVW at(DX), K1; VPORD Z4, keys, K1, keys

// GATHER stores 16 keys, looks them up, and leaves the next states in the bytes of states. Z5 notes those that are not known.
#define GATHER(at, keys, states) \
	VMOVDQU32 keys, at(R9); \
	KXNORW K0, K0, K1; \
	VPXORD Z6, Z6, Z6; \
	VPGATHERDD (R10)(keys*2), K1, Z6; \
	VPSUBW Z4, Z6, Z6; \
	VPORD Z6, Z5, Z5; \
	VPMOVDB Z6, states

TEXT ·lookUpRow512(SB), NOSPLIT, $0-73
	MOVQ planes_base+24(FP), SI
	MOVQ planes_len+32(FP), CX
	MOVQ y+48(FP), R8
	MOVQ table+56(FP), R10
	MOVQ keys+64(FP), R9
	MOVL $1, AX
	VPBROADCASTD AX, Z4
	VPXORD Z0, Z0, Z0
	VPXORD Z1, Z1, Z1
	VPXORD Z2, Z2, Z2
	VPXORD Z3, Z3, Z3

plane:
	MOVQ (SI), DX
	LEAQ (DX)(R8*8), DX
	KEY_BIT(0, Z0); KEY_BIT(2, Z1); KEY_BIT(4, Z2); KEY_BIT(6, Z3)
	VPADDD Z4, Z4, Z4
	ADDQ $8, SI
	DECQ CX
	JNZ plane

	VPBROADCASTD AX, Z4
	VPXORD Z5, Z5, Z5
	GATHER(0, Z0, X7); GATHER(64, Z1, X8); GATHER(128, Z2, X9); GATHER(192, Z3, X10)
	VINSERTI32X4 $1, X8, Z7, Z7
	VINSERTI32X4 $2, X9, Z7, Z7
	VINSERTI32X4 $3, X10, Z7, Z7
	MOVQ outputs_base+0(FP), SI
	MOVQ outputs_len+8(FP), CX
	VPBROADCASTB AX, Z4

output:
	MOVQ (SI), DX
	VPTESTMB Z4, Z7, K1
	KMOVQ K1, (DX)(R8*8)
	VPADDB Z4, Z4, Z4
	ADDQ $8, SI
	DECQ CX
	JNZ output

	MOVL $0xff00, AX
	VPBROADCASTD AX, Z4
	VPTESTMD Z4, Z5, K1
	KORTESTW K1, K1
	SETEQ ret+72(FP)
	VZEROUPPER
	RET
