#include "go_asm.h"
#include "textflag.h"

// EACH_NEIGHBOR takes the engine in AX, the seats in SI and CX, and the list in DI, and leaves its
// length in DX. It asks early for the gaps of the seat eight on. A vector finds a seat's
// eight neighbours. VISIT changes the state at (BX)(AX*1),
// and sets the carry to list that seat. R10 gathers the carries, which choose the lanes to store.
#define EACH_NEIGHBOR \
	VMOVDQU      Engine_steps(AX), Y2;                  \
	MOVQ         (Engine_scratch+scratch_gaps)(AX), R8; \
	MOVQ         Engine_state(AX), BX;                  \
	LEAQ         ·lanesOf(SB), R11;                     \
	XORL         DX, DX;                                \
	LEAQ         (SI)(CX*4), CX;                        \
	JMP          more;                                  \
seat:                                                   \
	LEAQ         32(SI), AX;                            \
	CMPQ         AX, CX;                                \
	CMOVQCC      SI, AX;                                \
	MOVL         (AX), AX;                              \
	SHLQ         $4, AX;                                \
	PREFETCHT0   (R8)(AX*1);                            \
	MOVL         (SI), AX;                              \
	VPBROADCASTD (SI), Y1;                              \
	SHLQ         $4, AX;                                \
	VPMOVZXWD    (R8)(AX*1), Y0;                        \
	VPMULLD      Y2, Y0, Y0;                            \
	VPADDD       Y2, Y1, Y1;                            \
	VPADDD       Y1, Y0, Y0;                            \
	VMOVDQU      Y0, (SP);                              \
	XORL         R10, R10;                              \
	ONE(7); ONE(6); ONE(5); ONE(4);                     \
	ONE(3); ONE(2); ONE(1); ONE(0);                     \
	VPMOVZXBD    (R11)(R10*8), Y1;                      \
	VPERMD       Y0, Y1, Y0;                            \
	VMOVDQU      Y0, (DI)(DX*4);                        \
	POPCNTL      R10, R10;                              \
	ADDQ         R10, DX;                               \
	ADDQ         $4, SI;                                \
more:                                                   \
	CMPQ         SI, CX;                                \
	JB           seat;                                  \
	VZEROUPPER

#define ONE(d) MOVL (4*d)(SP), AX; VISIT; ADCL R10, R10

#define VISIT MOVBLZX (BX)(AX*1), R9; ORB $const_empty, (BX)(AX*1); CMPB R9, $0x40

// func emptyAroundAVX2(e *Engine, seats, list []int32) int
TEXT ·emptyAroundAVX2(SB), NOSPLIT, $32-64
	MOVQ e+0(FP), AX
	MOVQ seats_base+8(FP), SI
	MOVQ seats_len+16(FP), CX
	MOVQ list_base+32(FP), DI
	EACH_NEIGHBOR
	MOVQ DX, ret+56(FP)
	RET

#undef VISIT
#define VISIT SUBB $1, (BX)(AX*1)

// func takeAroundAVX2(e *Engine, seats, list []int32) int
TEXT ·takeAroundAVX2(SB), NOSPLIT, $32-64
	MOVQ e+0(FP), AX
	MOVQ seats_base+8(FP), SI
	MOVQ seats_len+16(FP), CX
	MOVQ list_base+32(FP), DI
	EACH_NEIGHBOR
	MOVQ DX, ret+56(FP)
	RET
