#include "go_asm.h"
#include "textflag.h"

// Both functions do what runPortably does. For each step, DI points to its output, and AX, BX and CX
// to its inputs. A step that reads the cells has their own words at AX, the western at BX and the eastern at CX.

#define REGISTER(field, pointer) \
	MOVLQSX field(SI), pointer; \
	SHLQ $9, pointer; \
	ADDQ R8, pointer

// STEPS is the loop. It takes a macro that repeats a gate down a tile, and the gates.
#define STEPS(TILE, COLUMN, WEST, EAST, CHOOSE, PARITY, MAJORITY) \
	SHLQ $3, R10; \
next: \
	REGISTER(step_out, DI); \
	MOVL step_kind(SI), R11; \
	CMPL R11, $const_choose; \
	JLT read; \
	REGISTER(step_a, AX); \
	REGISTER(step_b, BX); \
	REGISTER(step_c, CX); \
	CMPL R11, $const_parity; \
	JEQ parity; \
	JGT majority; \
	TILE(CHOOSE); \
	JMP done; \
parity: \
	TILE(PARITY); \
	JMP done; \
majority: \
	TILE(MAJORITY); \
	JMP done; \
read: \
	MOVLQSX step_a(SI), AX; \
	LEAQ (R9)(AX*8), AX; \
	MOVQ AX, BX; \
	SUBQ R10, BX; \
	LEAQ (AX)(R10*1), CX; \
	CMPL R11, $const_fromWest; \
	JEQ west; \
	JGT east; \
	TILE(COLUMN); \
	JMP done; \
west: \
	TILE(WEST); \
	JMP done; \
east: \
	TILE(EAST); \
done: \
	ADDQ $step__size, SI; \
	DECQ DX; \
	JNZ next; \
	VZEROUPPER

#define TILE512(GATE) GATE(0); GATE(64); GATE(128); GATE(192); GATE(256); GATE(320); GATE(384); GATE(448)

// TERNARY is any function of three bits, given by its table.
#define TERNARY(table, at) VMOVDQU64 at(AX), Z0; VMOVDQU64 at(BX), Z1; VPTERNLOGQ $table, at(CX), Z1, Z0; VMOVDQU64 Z0, at(DI)
#define CHOOSE512(at) TERNARY(0xCA, at)
#define PARITY512(at) TERNARY(0x96, at)
#define MAJORITY512(at) TERNARY(0xE8, at)
#define COLUMN512(at) VMOVDQU64 at(AX), Z0; VMOVDQU64 Z0, at(DI)
#define WEST512(at) VMOVDQU64 at(AX), Z0; VPSHLDQ $1, at(BX), Z0, Z0; VMOVDQU64 Z0, at(DI)
#define EAST512(at) VMOVDQU64 at(AX), Z0; VPSHRDQ $1, at(CX), Z0, Z0; VMOVDQU64 Z0, at(DI)

TEXT ·run512(SB), NOSPLIT, $0-48
	MOVQ steps_base+0(FP), SI
	MOVQ steps_len+8(FP), DX
	MOVQ registers+24(FP), R8
	MOVQ cells+32(FP), R9
	MOVQ pitch+40(FP), R10
	STEPS(TILE512, COLUMN512, WEST512, EAST512, CHOOSE512, PARITY512, MAJORITY512)
	RET

#define TILE256(GATE) TILE512(GATE); GATE(32); GATE(96); GATE(160); GATE(224); GATE(288); GATE(352); GATE(416); GATE(480)

#define CHOOSE256(at) VMOVDQU at(CX), Y1; VPXOR at(BX), Y1, Y0; VPAND at(AX), Y0, Y0; VPXOR Y1, Y0, Y0; VMOVDQU Y0, at(DI)
#define PARITY256(at) VMOVDQU at(AX), Y0; VPXOR at(BX), Y0, Y0; VPXOR at(CX), Y0, Y0; VMOVDQU Y0, at(DI)
#define MAJORITY256(at) \
	VMOVDQU at(AX), Y1; VPXOR at(BX), Y1, Y0; VPXOR at(CX), Y1, Y2; VPAND Y2, Y0, Y0; VPXOR Y1, Y0, Y0; VMOVDQU Y0, at(DI)
#define COLUMN256(at) VMOVDQU at(AX), Y0; VMOVDQU Y0, at(DI)
#define JOIN256(low, high, lowShift, highShift, at) \
	VMOVDQU at(low), Y0; VMOVDQU at(high), Y1; VPSRLQ $lowShift, Y0, Y0; VPSLLQ $highShift, Y1, Y1; VPOR Y1, Y0, Y0; VMOVDQU Y0, at(DI)
#define WEST256(at) JOIN256(BX, AX, 63, 1, at)
#define EAST256(at) JOIN256(AX, CX, 1, 63, at)

TEXT ·run256(SB), NOSPLIT, $0-48
	MOVQ steps_base+0(FP), SI
	MOVQ steps_len+8(FP), DX
	MOVQ registers+24(FP), R8
	MOVQ cells+32(FP), R9
	MOVQ pitch+40(FP), R10
	STEPS(TILE256, COLUMN256, WEST256, EAST256, CHOOSE256, PARITY256, MAJORITY256)
	RET
