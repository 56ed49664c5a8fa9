"""Running work on threads or a cluster, with checkpoints and progress. It knows no kind of job."""
