//! Sorts a module's code into lanes, so that like lies with like. xz then packs it a tenth smaller.
//!
//! The result is, for each opcode, the lanes of two operands; each lane's length, in four bytes; the lanes; and what
//! follows the code. `page/src/engine/unpack.ts` undoes it. A byte that is mistaken for an opcode costs only size, since
//! it is mistaken there too.

use wasmparser::{Parser, Payload};

const OPCODES: u8 = 0;
const LOCALS_READ: u8 = 1;
const LOCALS_SET: u8 = 2;
const OFFSETS: u8 = 3;
const CONSTANTS: u8 = 4;
const LABELS: u8 = 5;
/// The bytes of an offset after its first.
const FAR_OFFSETS: u8 = 6;
const LANES: usize = 7;
const NONE: u8 = u8::MAX;
/// The bit of a byte that says that its number goes on.
const MORE: u8 = 0x80;

fn operands(opcode: u8) -> [u8; 2] {
    match opcode {
        // Blocks, calls, globals and opcodes of two bytes.
        0x02..=0x04 | 0x10 | 0x23 | 0x24 | 0xfc => [OPCODES, NONE],
        0x0c | 0x0d => [LABELS, NONE],
        0x20 => [LOCALS_READ, NONE],
        0x21 | 0x22 => [LOCALS_SET, NONE],
        // The alignment nearly always follows from the opcode.
        0x28..=0x3e => [OPCODES, OFFSETS],
        0x41 | 0x42 => [CONSTANTS, NONE],
        _ => [NONE; 2],
    }
}

/// Like functions differ in how their locals are numbered and where their stack frames put things, so a local that is read
/// is written as how lately it was used, and the low bits of a long offset as the step from the last.
struct Recent {
    locals: Vec<u8>,
    offset: u8,
}

impl Recent {
    fn relate(&mut self, lane: u8, byte: u8) -> u8 {
        match lane {
            LOCALS_READ | LOCALS_SET => {
                let rank = self.locals.iter().take_while(|&&local| local != byte & !MORE).count();
                self.locals[..=rank].rotate_right(1);
                if lane == LOCALS_READ { byte & MORE | rank as u8 } else { byte }
            }
            OFFSETS if byte >= MORE => MORE | byte.wrapping_sub(std::mem::replace(&mut self.offset, byte)),
            _ => byte,
        }
    }
}

pub fn sorted(module: &[u8]) -> Option<Vec<u8>> {
    let code_end = Parser::new(0).parse_all(module).find_map(|payload| match payload {
        Ok(Payload::CodeSectionStart { range, .. }) => Some(range.end),
        _ => None,
    })?;
    let (mut lanes, mut rest) = (vec![Vec::new(); LANES], module.iter());
    let mut recent = Recent { locals: Vec::from_iter(0..MORE), offset: 0 };
    while module.len() - rest.len() < code_end {
        let mut copy = |lane: u8| {
            rest.next().copied().inspect(|&byte| lanes[usize::from(lane)].push(recent.relate(lane, byte)))
        };
        for mut lane in operands(copy(OPCODES)?) {
            while lane != NONE && copy(lane)? >= MORE {
                lane = if lane == OFFSETS { FAR_OFFSETS } else { lane };
            }
        }
    }
    let table = (0..=u8::MAX).flat_map(operands);
    let lengths = lanes.iter().flat_map(|lane| (lane.len() as u32).to_be_bytes());
    Some(table.chain(lengths).chain(lanes.concat()).chain(rest.copied()).collect())
}
