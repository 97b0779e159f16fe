#include "go_asm.h"
#include "textflag.h"

#define V0 Z0
#define V1 Z1
#define V2 Z2
#define V3 Z3
#define V4 Z4
#define V5 Z5
#define V6 Z6
#define V7 Z7
#define V8 Z8
#define V9 Z9
#define BYTES 64
#define LOAD VMOVDQU64
#define STORE VMOVDQU64
#define AND VPANDQ
#define XOR VPXORQ
#define WEST(at, side, v) LOAD at, v; VPSHLDQ $1, side, v, v
#define EAST(at, side, v) LOAD at, v; VPSHRDQ $1, side, v, v

// VPTERNLOGQ is any function of three bits: its constant is the truth table.
#define ADD3(a, b, c) VMOVDQA64 a, V8; VPTERNLOGQ $0x96, c, b, a; VPTERNLOGQ $0xE8, c, V8, b
#define PICK(choice, zero, one) VPTERNLOGQ $0xD8, choice, one, zero
#define FATE(count, v) LOAD (count*128+64)(CX), v; VPTERNLOGQ $0x6A, (count*128)(CX), V9, v

// func decide512(fates *uint64, rows int, t *turn, at int)
TEXT ·decide512(SB), NOSPLIT, $8-32
	MOVQ fates+0(FP), DI
	MOVQ rows+8(FP), CX
	MOVQ t+16(FP), SI
	MOVQ at+24(FP), AX

#include "decide_amd64.h"
	RET
