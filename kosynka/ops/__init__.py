"""Running the service: probes, migrations, moving a database, and clean-up."""
