// The body of decidePortably, for any width of vector. It is given fates in DI,
// rows in CX, the turn in SI and at in AX, and these macros:
//
//	V0 to V9, BYTES          registers, and their size
//	LOAD, STORE, AND, XOR
//	WEST, EAST(at, side, v)  as in decide.go, from memory
//	ADD3(a, b, c)            leaves the sum in a and the carry in b
//	PICK(choice, zero, one)  leaves its result in zero
//	FATE(count, v)           of the cells in V9, by the rule at CX

	// R8 to R15 point at a cell's neighbours but for the sideways shift, in the order of engine.Around.
	SHLQ $3, AX
	MOVQ (turn_seen+0*24)(SI), R8
	MOVQ (turn_seen+1*24)(SI), R9
	MOVQ (turn_seen+2*24)(SI), R10
	MOVQ (turn_seen+3*24)(SI), R11
	MOVQ (turn_seen+4*24)(SI), R12
	MOVQ (turn_seen+5*24)(SI), R13
	MOVQ (turn_seen+6*24)(SI), R14
	MOVQ (turn_seen+7*24)(SI), R15

	// AX is the offset of a word, BX of the one on its left and DX of the one on its right.
	MOVQ turn_pitch(SI), DX
	SHLQ $3, DX
	MOVQ AX, BX
	SUBQ DX, BX
	ADDQ AX, DX

	// Registers are scarce, so DI too is indexed by AX, and the loop's end is on the stack.
	SUBQ AX, DI
	LEAQ (AX)(CX*8), CX
	MOVQ CX, end-8(SP)
	MOVQ turn_rule(SI), CX
	MOVQ turn_now(SI), SI

loop:
	WEST(-8(R8)(AX*1), -8(R8)(BX*1), V0)
	LOAD -8(R9)(AX*1), V1
	EAST(-8(R10)(AX*1), -8(R10)(DX*1), V2)
	ADD3(V0, V1, V2)                       // the row above is V0 + 2*V1
	WEST(8(R13)(AX*1), 8(R13)(BX*1), V2)
	LOAD 8(R14)(AX*1), V3
	EAST(8(R15)(AX*1), 8(R15)(DX*1), V4)
	ADD3(V2, V3, V4)                       // the row below is V2 + 2*V3
	WEST((R11)(AX*1), (R11)(BX*1), V4)
	EAST((R12)(AX*1), (R12)(DX*1), V6)
	AND V4, V6, V5
	XOR V4, V6, V4                         // the two beside are V4 + 2*V5
	ADD3(V0, V2, V4)
	ADD3(V1, V3, V5)
	AND V1, V2, V4
	XOR V1, V2, V1
	XOR V3, V4, V2
	AND V3, V4, V3                         // the count is V0 + 2*V1 + 4*V2 + 8*V3

	LOAD (SI)(AX*1), V9
	FATE(0, V4)
	FATE(1, V5)
	PICK(V0, V4, V5)
	FATE(2, V5)
	FATE(3, V6)
	PICK(V0, V5, V6)
	PICK(V1, V4, V5)
	FATE(4, V5)
	FATE(5, V6)
	PICK(V0, V5, V6)
	FATE(6, V6)
	FATE(7, V7)
	PICK(V0, V6, V7)
	PICK(V1, V5, V6)
	PICK(V2, V4, V5)
	FATE(8, V5)
	PICK(V3, V4, V5)
	STORE V4, (DI)(AX*1)

	ADDQ $BYTES, AX
	ADDQ $BYTES, BX
	ADDQ $BYTES, DX
	CMPQ AX, end-8(SP)
	JB   loop
	VZEROUPPER
