#include "textflag.h"

// An odd factor for each lane, so that the hash tells the rows of a block apart.
DATA factors<>+0(SB)/8, $0x9E3779B97F4A7C15
DATA factors<>+8(SB)/8, $0xD1B54A32D192ED03
DATA factors<>+16(SB)/8, $0x8CB92BA72F3D8DD7
DATA factors<>+24(SB)/8, $0xABC98388FB8FAC03
DATA factors<>+32(SB)/8, $0xDB4F0B9175AE2165
DATA factors<>+40(SB)/8, $0xBBE0563303A4615F
DATA factors<>+48(SB)/8, $0xA0F2EC75A1FE1575
DATA factors<>+56(SB)/8, $0x89E182857D9ED689
GLOBL factors<>(SB), RODATA|NOPTR, $64

// func keep512(fates, seats, now, next *uint64, rows int) (counts, hash uint64)
TEXT ·keep512(SB), NOSPLIT, $0-56
	MOVQ fates+0(FP), SI
	MOVQ seats+8(FP), BX
	MOVQ now+16(FP), DX
	MOVQ next+24(FP), DI
	MOVQ rows+32(FP), CX
	XORQ AX, AX
	VPXOR X4, X4, X4 // alive
	VPXOR X5, X5, X5 // changed
	VPXOR X6, X6, X6 // moved
	VPXOR X7, X7, X7 // hash
	VMOVDQU64 factors<>(SB), Z8

loop:
	VMOVDQU64  (BX)(AX*8), Z1
	VPANDQ     (SI)(AX*8), Z1, Z0
	VMOVDQA64  Z1, Z2
	VPTERNLOGQ $0x6C, (DX)(AX*8), Z0, Z1 // fate ^ now&seats
	VPTERNLOGQ $0x6C, (DI)(AX*8), Z0, Z2 // fate ^ next&seats
	VMOVDQU64  Z0, (DI)(AX*8)
	VPORQ      Z2, Z6, Z6
	VPOPCNTQ   Z1, Z1
	VPADDQ     Z1, Z5, Z5
	VPXORQ     Z0, Z7, Z7
	VPROLQ     $29, Z7, Z7
	VPMULLQ    Z8, Z7, Z7
	VPOPCNTQ   Z0, Z0
	VPADDQ     Z0, Z4, Z4
	ADDQ       $8, AX
	CMPQ       AX, CX
	JB         loop

	VPROLQ     $29, Z7, Z7
	VPMULLQ    Z8, Z7, Z7
	VPOPCNTQ   Z6, Z6
	VPSLLQ     $32, Z6, Z6
	VPSLLQ     $16, Z5, Z5
	VPTERNLOGQ $0xFE, Z6, Z5, Z4

	// Add up the lanes of both results at once.
	VPUNPCKLQDQ   Z7, Z4, Z0
	VPUNPCKHQDQ   Z7, Z4, Z1
	VPADDQ        Z1, Z0, Z0
	VEXTRACTI64X4 $1, Z0, Y1
	VPADDQ        Y1, Y0, Y0
	VEXTRACTI128  $1, Y0, X1
	VPADDQ        X1, X0, X0
	VMOVQ         X0, counts+40(FP)
	VPEXTRQ       $1, X0, AX
	MOVQ          AX, hash+48(FP)
	VZEROUPPER
	RET
