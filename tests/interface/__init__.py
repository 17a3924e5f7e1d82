"""What the user docs show, used as they show it. These tests run on both builds.

They import nothing private, so any rename inside the package leaves them alone. To change one is
to break users' programs, and needs an upgrade step in the changelog.
"""
