// The body of playPortably, for any width of vector. It is given the turn in SI, and keeps
// its sums lane by lane in ALIVE, CHANGED, HASH and MOVED.
// The file that includes it defines those, and:
//
//	V0 to V9, BYTES          more registers, and their size
//	LOAD, AND, OR, XOR       instructions
//	WEST, EAST(at, side, v)  as in decide.go, from memory
//	ADD3(a, b, c)            leaves the sum in a and the carry in b
//	ADJUST(bit, v, by)       v ^= bit & by
//	TERM(count, held, v)     for the cells in V9, from the rule at CX, whose ifAlive may be held in a register
//	DIFFER(v, old, seats)    old = v ^ old&seats
//	COUNT_CHANGED            adds the number of set bits in V9
//	COUNT_ALIVE              adds that in V4
//	STIR                     scrambles HASH, differently in each lane, and keeps 0
//	WIDEN                    turns the counts into one for each lane
//	FOLD                     brings the sums down to 256 bits
//
// If PLAIN is defined, all neighbours are in one picture, and a row's sum serves three rows, as in countPlain.
//
//	FIRST_SUMS               adds up the rows before the first block
//	NEXT_SUMS                leaves the sums above in V0 and V1, below in V2 and V3, beside in V4 and V5, and the cells in V9
//
// If LIFE is defined too, the rule is Life and the tile has no floor.
//
//	LIFE_OF                  leaves the next state in V4, from those sums and cells

	MOVQ at+8(FP), AX
	MOVQ seats+16(FP), DI
	MOVQ rows+24(FP), CX

	// R8 to R15 are the pictures in which neighbours are found, in the order of engine.Around.
	MOVQ (buffers_seen+0*24)(SI), R8
#ifdef PLAIN
	MOVQ buffers_next(SI), R9
#else
	MOVQ (buffers_seen+1*24)(SI), R9
	MOVQ (buffers_seen+2*24)(SI), R10
	MOVQ (buffers_seen+3*24)(SI), R11
	MOVQ (buffers_seen+4*24)(SI), R12
	MOVQ (buffers_seen+5*24)(SI), R13
	MOVQ (buffers_seen+6*24)(SI), R14
	MOVQ (buffers_seen+7*24)(SI), R15
#endif

	// AX is the offset of a word, BX of the one on its left and DX of the one on its right.
	SHLQ $3, AX
	MOVQ buffers_pitch(SI), DX
	SHLQ $3, DX
	MOVQ AX, BX
	SUBQ DX, BX
	ADDQ AX, DX
#ifdef LIFE
	LEAQ 31(SP), DI // the seats are not needed, and DI is an aligned place for two vectors
	ANDQ $-32, DI
#else
	SUBQ AX, DI
#endif
	LEAQ (AX)(CX*8), CX
	MOVQ CX, end-8(SP)
	XOR  ALIVE, ALIVE, ALIVE
	XOR  CHANGED, CHANGED, CHANGED
	XOR  MOVED, MOVED, MOVED
	XOR  HASH, HASH, HASH

#ifdef PLAIN
	FIRST_SUMS

loop:
	NEXT_SUMS
#else
loop:
#include "seen_amd64.h"
#endif

#ifdef LIFE
	LIFE_OF
	XOR  (R9)(AX*1), V4, V1
	LOAD V4, (R9)(AX*1)
	XOR  V4, V9, V9
#else
#include "table_amd64.h"
#endif
	OR   V1, MOVED, MOVED
	COUNT_CHANGED
	XOR  V4, HASH, HASH
	COUNT_ALIVE
	STIR

	ADDQ $BYTES, AX
	ADDQ $BYTES, BX
	ADDQ $BYTES, DX
	CMPQ AX, end-8(SP)
	JB   loop
	STIR
	WIDEN
	VPSLLQ $32, CHANGED, CHANGED
	OR     CHANGED, ALIVE, ALIVE
	FOLD

	// The four lanes of Y10, Y12 and Y13 become the results.
	VPUNPCKLQDQ  Y13, Y10, Y0
	VPUNPCKHQDQ  Y13, Y10, Y1
	VPADDQ       Y1, Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPADDQ       X1, X0, X0
	VMOVQ        X0, AX
	VPEXTRQ      $1, X0, BX
	VEXTRACTI128 $1, Y12, X1
	VPOR         X1, X12, X1
	VMOVQ        X1, CX
	VPEXTRQ      $1, X1, DX
	ORQ          DX, CX
	VZEROUPPER
	MOVQ AX, counts+32(FP)
	MOVQ BX, hash+40(FP)
	MOVQ CX, moved+48(FP)
	RET
