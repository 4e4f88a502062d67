//! What the page's workers call: lines and clicks in, plain data out. `page/src/engine/types.ts` has the shapes.

mod adventure;
mod files;
mod health;
mod js;
mod maze;
mod start;
mod workshop;
