from compound_finder.cli.entry import start

if __name__ == "__main__":
    start()
