#include "go_asm.h"
#include "textflag.h"

// ROWS stores eight rows of a plane. Z15 has the columns, and Z14 the hash.
// $0xF6 is a | b^c, and $0x78 is a ^ b&c.
#define ROWS(at, alive, changed, moved) \
	VPANDQ at(SI), Z15, Z0; \
	VPTERNLOGQ $0xF6, at(DI), Z0, moved; \
	VMOVDQU64 Z0, at(DI); \
	VPORQ Z0, alive, alive; \
	VPSRLQ $29, Z0, Z1; \
	VPXORQ Z0, Z1, Z1; \
	VPMULLQ at(R9), Z1, Z1; \
	VPADDQ Z1, Z14, Z14; \
	VPTERNLOGQ $0x78, at(DX), Z15, Z0; \
	VPORQ Z0, changed, changed

#define CLEAR(a, b, c, d) VPXORQ a, a, a; VPXORQ b, b, b; VPXORQ c, c, c; VPXORQ d, d, d

// COUNT adds the bits of four registers to Z0.
#define COUNT(a, b, c, d) \
	VPOPCNTQ a, a; VPOPCNTQ b, b; VPOPCNTQ c, c; VPOPCNTQ d, d; \
	VPADDQ a, b, b; VPADDQ c, d, d; VPADDQ b, Z0, Z0; VPADDQ d, Z0, Z0

// FOLD joins the eight words of Z0, and stores the result.
#define FOLD(JOIN, field) \
	VALIGNQ $4, Z0, Z0, Z1; JOIN Z1, Z0, Z0; \
	VALIGNQ $2, Z0, Z0, Z1; JOIN Z1, Z0, Z0; \
	VALIGNQ $1, Z0, Z0, Z1; JOIN Z1, Z0, Z0; \
	VMOVQ X0, field(AX)

TEXT ·store512(SB), NOSPLIT, $0-8
	MOVQ s+0(FP), AX
	MOVQ store_planes(AX), BX
	MOVQ (store_planes+8)(AX), CX
	MOVQ store_older(AX), DI
	MOVQ store_last(AX), DX
	MOVQ store_plane(AX), R8
	LEAQ ·rowKeys(SB), R9
	VPBROADCASTQ store_columns(AX), Z15
	CLEAR(Z11, Z12, Z13, Z14) // what moved in the first rows, the middle and the last; the hash
	CLEAR(Z16, Z17, Z18, Z19); CLEAR(Z20, Z21, Z22, Z23) // alive
	CLEAR(Z24, Z25, Z26, Z27); CLEAR(Z28, Z29, Z30, Z31) // changed

plane:
	MOVQ (BX), SI
	VPMULLQ.BCST (R9), Z14, Z14
	ROWS(0, Z16, Z24, Z11); ROWS(64, Z17, Z25, Z12); ROWS(128, Z18, Z26, Z12); ROWS(192, Z19, Z27, Z12)
	ROWS(256, Z20, Z28, Z12); ROWS(320, Z21, Z29, Z12); ROWS(384, Z22, Z30, Z12); ROWS(448, Z23, Z31, Z13)
	ADDQ $8, BX
	LEAQ (DI)(R8*8), DI
	LEAQ (DX)(R8*8), DX
	DECQ CX
	JNZ plane

	VPXORQ Z0, Z0, Z0
	COUNT(Z16, Z17, Z18, Z19); COUNT(Z20, Z21, Z22, Z23)
	FOLD(VPADDQ, store_alive)
	VPXORQ Z0, Z0, Z0
	COUNT(Z24, Z25, Z26, Z27); COUNT(Z28, Z29, Z30, Z31)
	FOLD(VPADDQ, store_changed)
	VMOVDQA64 Z14, Z0
	FOLD(VPADDQ, store_hash)
	VPANDQ Z15, Z11, Z11
	VPANDQ Z15, Z13, Z13
	VPANDQ Z15, Z12, Z0
	VPTERNLOGQ $0xFE, Z11, Z13, Z0
	FOLD(VPORQ, store_moved)
	VMOVQ X11, store_movedAtTop(AX)
	VALIGNQ $7, Z13, Z13, Z13
	VMOVQ X13, store_movedAtBottom(AX)
	VZEROUPPER
	RET
