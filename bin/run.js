#!/usr/bin/env node
import main from '../dist/main.cjs'

main.runCommandLine(process.argv.slice(2))
