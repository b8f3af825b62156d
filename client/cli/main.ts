#!/usr/bin/env node
import { Command } from "commander";

const program = new Command("parlour").description("Play, watch and write bots for turn-based board games.");

await program.parseAsync();
