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
#define ALIVE Z10
#define CHANGED Z11
#define MOVED Z12
#define HASH Z13
#define BYTES 64
#define LOAD VMOVDQU64
#define AND VPANDQ
#define OR VPORQ
#define XOR VPXORQ
#define WEST(at, side, v) LOAD at, v; VPSHLDQ $1, side, v, v
#define EAST(at, side, v) LOAD at, v; VPSHRDQ $1, side, v, v
#define COUNT_CHANGED VPOPCNTQ V9, V9; VPADDQ V9, CHANGED, CHANGED
#define COUNT_ALIVE VPOPCNTQ V4, V4; VPADDQ V4, ALIVE, ALIVE
#define STIR VPROLQ $29, HASH, HASH; VPMULLQ ·laneFactors(SB), HASH, HASH
#define WIDEN
#define FOLD \
	VEXTRACTI64X4 $1, ALIVE, Y0; VPADDQ Y0, Y10, Y10; \
	VEXTRACTI64X4 $1, MOVED, Y0; VPOR Y0, Y12, Y12;   \
	VEXTRACTI64X4 $1, HASH, Y0; VPADDQ Y0, Y13, Y13

// VPTERNLOGQ is any function of three bits: its constant is the truth table.
#define ADD3(a, b, c) VPTERNLOGQ $0x96, c, b, a; VPTERNLOGQ $0xB2, c, a, b
#define ADJUST(bit, v, by) VPTERNLOGQ $0x78, bit, by, v
#define DIFFER(v, old, seats) VPTERNLOGQ $0x6A, v, seats, old

// Registers Z23 to Z31 hold half of the rule.
#define HOLD(count, held) VPBROADCASTQ (count*64+32)(CX), held
#define HOLD_RULE \
	MOVQ buffers_rule(SI), CX;                   \
	HOLD(0, Z23); HOLD(1, Z24); HOLD(2, Z25); \
	HOLD(3, Z26); HOLD(4, Z27); HOLD(5, Z28); \
	HOLD(6, Z29); HOLD(7, Z30); HOLD(8, Z31)
#define TERM(count, held, v) LOAD held, v; VPTERNLOGQ.BCST $0x6A, (count*64)(CX), V9, v

// func play512(t *buffers, at int, seats *uint64, rows int) (counts, hash, moved uint64)
TEXT ·play512(SB), NOSPLIT, $8-56
	MOVQ t+0(FP), SI
	HOLD_RULE

#include "play_amd64.h"

#define PLAIN
#define ROW_SUMS(offset, ones, twos) \
	LOAD    offset(R8)(AX*1), V8;           \
	VPSHLDQ $1, offset(R8)(BX*1), V8, ones; \
	VPSHRDQ $1, offset(R8)(DX*1), V8, twos; \
	ADD3(ones, twos, V8)

// Z14 and Z15 are the row sums of the block above, Z16 and Z17 of this one, and Z18 and Z19 of the next.
#define FIRST_SUMS ROW_SUMS(-64, Z14, Z15); ROW_SUMS(0, Z16, Z17)
#define NEXT_SUMS \
	ROW_SUMS(64, Z18, Z19);   \
	VALIGNQ $7, Z14, Z16, V0; \
	VALIGNQ $7, Z15, Z17, V1; \
	VALIGNQ $1, Z16, Z18, V2; \
	VALIGNQ $1, Z17, Z19, V3; \
	LOAD    (R8)(AX*1), V9;   \
	XOR     V9, Z16, V4;      \
	VPANDNQ Z17, V4, V5;      \
	LOAD Z16, Z14; LOAD Z17, Z15; LOAD Z18, Z16; LOAD Z19, Z17

// func playPlain512(t *buffers, at int, seats *uint64, rows int) (counts, hash, moved uint64)
TEXT ·playPlain512(SB), NOSPLIT, $8-56
	MOVQ t+0(FP), SI
	HOLD_RULE

#include "play_amd64.h"

// The count is V0 + 2*(V2 + V1) + 4*V3. The first table is for "V2 + V1 + 2*V3 is 1", and the second for "and V0 or V9".
#define LIFE
#define LIFE_OF \
	ADD3(V0, V2, V4);              \
	ADD3(V1, V3, V5);              \
	VPTERNLOGQ $0x06, V1, V2, V3;  \
	VPTERNLOGQ $0xE0, V9, V0, V3;  \
	LOAD V3, V4

// func playLife512(t *buffers, at int, seats *uint64, rows int) (counts, hash, moved uint64)
TEXT ·playLife512(SB), NOSPLIT, $8-56
	MOVQ t+0(FP), SI

#include "play_amd64.h"
