//! The `farnarkle` command. Its tests are one program, since each program has to be linked by itself.

#[path = "../common/guards.rs"]
mod guards;
#[path = "../common/lab.rs"]
mod lab;
#[path = "../../common/pipe.rs"]
mod pipe;
#[path = "../../common/seeded.rs"]
mod seeded;
#[path = "../common/tables.rs"]
mod tables;

mod autotest;
mod checkpoint;
mod class;
mod command_line;
mod confinement;
mod evaluate;
mod export;
mod hidden;
mod labs;
mod links;
mod machine;
mod mark;
mod outputs;
mod play;
mod replay;
mod scheme;
mod solve;
mod structure;
mod tournament;
mod verify;
