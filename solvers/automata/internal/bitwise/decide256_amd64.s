#include "go_asm.h"
#include "textflag.h"

#define V0 Y0
#define V1 Y1
#define V2 Y2
#define V3 Y3
#define V4 Y4
#define V5 Y5
#define V6 Y6
#define V7 Y7
#define V8 Y8
#define V9 Y9
#define BYTES 32
#define LOAD VMOVDQU
#define STORE VMOVDQU
#define AND VPAND
#define XOR VPXOR
#define WEST(at, side, v) LOAD at, v; LOAD side, V8; VPADDQ v, v, v; VPSRLQ $63, V8, V8; XOR V8, v, v
#define EAST(at, side, v) LOAD at, v; LOAD side, V8; VPSRLQ $1, v, v; VPSLLQ $63, V8, V8; XOR V8, v, v
#define ADD3(a, b, c) XOR a, b, V8; AND a, b, b; XOR V8, c, a; AND V8, c, c; XOR c, b, b
#define PICK(choice, zero, one) XOR zero, one, one; AND choice, one, one; XOR one, zero, zero
#define FATE(count, v) AND (count*128+64)(CX), V9, v; XOR (count*128)(CX), v, v

// func decide256(fates *uint64, rows int, t *turn, at int)
TEXT ·decide256(SB), NOSPLIT, $8-32
	MOVQ fates+0(FP), DI
	MOVQ rows+8(FP), CX
	MOVQ t+16(FP), SI
	MOVQ at+24(FP), AX

#include "decide_amd64.h"
	RET
