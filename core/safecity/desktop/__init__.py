"""The app as a program with an icon: starting it, finding it when it runs, and stopping it."""
