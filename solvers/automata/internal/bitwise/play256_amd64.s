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
#define ALIVE Y10
#define CHANGED Y11
#define MOVED Y12
#define HASH Y13
#define BYTES 32
#define LOAD VMOVDQU
#define AND VPAND
#define OR VPOR
#define XOR VPXOR
#define WEST(at, side, v) LOAD at, v; LOAD side, V8; VPADDQ v, v, v; VPSRLQ $63, V8, V8; OR V8, v, v
#define EAST(at, side, v) LOAD at, v; LOAD side, V8; VPSRLQ $1, v, v; VPSLLQ $63, V8, V8; OR V8, v, v
#define ADD3(a, b, c) XOR a, b, V8; AND a, b, b; XOR V8, c, a; AND V8, c, c; OR c, b, b
#define ADJUST(bit, v, by) AND bit, by, by; XOR by, v, v
#define DIFFER(v, old, seats) AND seats, old, old; XOR v, old, old
#define TERM(count, held, v) AND (count*64+32)(CX), V9, v; XOR (count*64)(CX), v, v
#define STIR VPMULLD ·laneFactors(SB), HASH, HASH; VPSHUFB shuffle<>(SB), HASH, HASH
#define FOLD

// Each half of a byte looks up its number of bits in Y14. The sums are bytes: a tile's 16 blocks add at most 128.
#define COUNT(v, sum) \
	VPSRLQ $4, v, V8; AND lowHalves<>(SB), v, v; AND lowHalves<>(SB), V8, V8; \
	VPSHUFB v, Y14, v; VPSHUFB V8, Y14, V8; VPADDB V8, v, v; VPADDB v, sum, sum
#define COUNT_CHANGED COUNT(V9, CHANGED)
#define COUNT_ALIVE COUNT(V4, ALIVE)
#define WIDEN XOR V8, V8, V8; VPSADBW V8, ALIVE, ALIVE; VPSADBW V8, CHANGED, CHANGED

#define TWICE(name, low, high) \
	DATA name+0(SB)/8, low; DATA name+8(SB)/8, high; DATA name+16(SB)/8, low; DATA name+24(SB)/8, high; \
	GLOBL name(SB), RODATA|NOPTR, $32

TWICE(nibbles<>, $0x0302020102010100, $0x0403030203020201)
TWICE(lowHalves<>, $0x0F0F0F0F0F0F0F0F, $0x0F0F0F0F0F0F0F0F)

// The shuffle deals the bytes of each product to all four words, with the highest, which is the best mixed, lowest.
TWICE(shuffle<>, $0x04010E0B000D0A07, $0x0C0906030805020F)

// func play256(t *buffers, at int, seats *uint64, rows int) (counts, hash, moved uint64)
TEXT ·play256(SB), NOSPLIT, $8-56
	MOVQ t+0(FP), SI
	LOAD nibbles<>(SB), Y14

#include "play_amd64.h"

#define PLAIN
#define ROW_SUMS(offset, ones, twos) \
	LOAD offset(R8)(AX*1), V6;                                                         \
	LOAD offset(R8)(BX*1), V8; VPSRLQ $63, V8, V8; VPADDQ V6, V6, ones; OR V8, ones, ones; \
	LOAD offset(R8)(DX*1), V8; VPSLLQ $63, V8, V8; VPSRLQ $1, V6, twos; OR V8, twos, twos; \
	ADD3(ones, twos, V6)

// Only the rows below a block, 1 to 4, are added up, and Y7 and Y15 keep those of the block before, -3 to 0.
// The rows above, -1 to 2, are half of each, and the block's own lie between those above and those below.
#define FIRST_SUMS ROW_SUMS(-24, Y7, Y15)
#define NEXT_SUMS ROW_SUMS(8, V2, V3); OTHER_SUMS
#define OTHER_SUMS \
	VPERM2I128 $0x21, V2, Y7, V0;  \
	VPERM2I128 $0x21, V3, Y15, V1; \
	LOAD V2, Y7; LOAD V3, Y15;     \
	VPALIGNR $8, V0, V2, V4;       \
	VPALIGNR $8, V1, V3, V5;       \
	LOAD   (R8)(AX*1), V9;         \
	XOR    V9, V4, V4;             \
	VPANDN V5, V4, V5

// func playPlain256(t *buffers, at int, seats *uint64, rows int) (counts, hash, moved uint64)
TEXT ·playPlain256(SB), NOSPLIT, $8-56
	MOVQ t+0(FP), SI
	LOAD nibbles<>(SB), Y14

#include "play_amd64.h"

// The count is V0 + 2*(V1 + V2 + V3 + V5). It is 2 or 3 if just one of those four is set:
// then an odd number of them are, and only one of two pairs has any.
#define LIFE
#define LIFE_OF \
	ADD3(V0, V2, V4);                              \
	XOR V1, V3, V4; XOR V2, V5, V6; XOR V6, V4, V4; \
	OR V1, V3, V3; OR V2, V5, V5; XOR V3, V5, V5;   \
	OR V9, V0, V0; AND V0, V4, V4; AND V5, V4, V4

// The processor can wait for only so many instructions at once. So Life adds up
// its rows one block early, in Y10 and Y11, and counts its cells one block late.
#undef FIRST_SUMS
#undef NEXT_SUMS
#define FIRST_SUMS ROW_SUMS(-24, Y7, Y15); ROW_SUMS(8, Y10, Y11); XOR V0, V0, V0; LOAD V0, (DI); LOAD V0, 32(DI)
#define NEXT_SUMS LOAD Y10, V2; LOAD Y11, V3; ROW_SUMS(40, Y10, Y11); OTHER_SUMS

// The vector units have enough to do, so the cells are counted a word at a time, from DI into R10 and R11.
#undef COUNT_CHANGED
#undef COUNT_ALIVE
#undef WIDEN
#define COUNT_WORDS(at, sum) \
	POPCNTQ (at)(DI), R12; POPCNTQ (at+8)(DI), R13; POPCNTQ (at+16)(DI), R14; POPCNTQ (at+24)(DI), R15; \
	ADDQ R13, R12; ADDQ R15, R14; ADDQ R12, sum; ADDQ R14, sum
#define COUNT_ALIVE COUNT_WORDS(0, R10); LOAD V4, (DI)
#define COUNT_CHANGED COUNT_WORDS(32, R11); LOAD V9, 32(DI)
#define WIDEN COUNT_WORDS(0, R10); COUNT_WORDS(32, R11); VMOVQ R10, X10; VMOVQ R11, X11

// func playLife256(t *buffers, at int, seats *uint64, rows int) (counts, hash, moved uint64)
TEXT ·playLife256(SB), NOSPLIT, $104-56
	MOVQ t+0(FP), SI
	XORL R10, R10
	XORL R11, R11

#include "play_amd64.h"
