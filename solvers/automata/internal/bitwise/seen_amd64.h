// A part of play_amd64.h: countSeen. It adds up the neighbours, each from its own picture, and loads the cells into V9.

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
	MOVQ buffers_now(SI), CX
	LOAD (CX)(AX*1), V9
