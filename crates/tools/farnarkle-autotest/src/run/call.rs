//! How a test starts its program.

use std::io;

use farnarkle_lab::farnarkle::secret_in;
use farnarkle_lab::{Lab, Test, TestKind, Variant};
use farnarkle_runner::Job;

/// Where a game's driver looks for the secret that it must draw.
pub(crate) const SECRET_VARIABLE: &str = "FARNARKLE_SECRET";

pub(crate) struct Call {
    pub(crate) args: Vec<String>,
    pub(crate) secret: Option<String>,
    files: Vec<(String, &'static [u8])>,
}

impl Call {
    pub(crate) fn of(lab: &'static Lab, test: &Test) -> io::Result<Call> {
        let args = match &test.kind {
            TestKind::Transcript(transcript) => &transcript.command()[1..],
            _ => &[],
        };
        Call::new(lab, args, &test.variant, &test.data)
    }

    /// `data` has the name of each file that the program finds, and its path in the lab.
    pub(crate) fn new(
        lab: &'static Lab,
        args: &[String],
        variant: &Variant,
        data: &[(String, String)],
    ) -> io::Result<Call> {
        let (mut args, mut secret) = (args.to_vec(), None);
        // Farnarkle's transcripts have flags that only our own programs take.
        if lab.is_farnarkle {
            args.retain(|word| word != "--farnarkles-only");
            secret = secret_in(&args, variant).map_err(io::Error::other)?;
            if secret.is_some() {
                args.clear();
            }
        }
        let files = data.iter().filter_map(|(name, path)| Some((name.clone(), lab.file(path)?)));
        Ok(Call { args, secret, files: files.collect() })
    }

    pub(crate) fn prepare(&self, job: Job) -> io::Result<Job> {
        let mut job = job.args(&self.args);
        if let Some(secret) = &self.secret {
            job = job.env(SECRET_VARIABLE, secret);
        }
        self.files.iter().try_fold(job, |job, (name, bytes)| job.with_file(name, bytes))
    }
}
