"""What every lesson is made with: settings, data, caches, and the playback that hosts talk to."""
