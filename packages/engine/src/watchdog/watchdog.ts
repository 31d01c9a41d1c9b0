/**
 * The engine has one thread, so a segment that blocks would hold up every frame. This notes whose code is running in
 * shared memory, and `thread.ts` watches that. A config of built-ins alone starts none of it.
 */
import { createHook, executionAsyncResource } from 'node:async_hooks';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { Guard } from '@statusline-kit/core/internal';
import { markBusy } from '../folder';
import { type Fault, HUNG_AFTER_MS } from '../protocol';
import { CELL, type WatchedEngine } from './cells';
import { faultsInForce, ownerOf } from './faults';

const OWNER = Symbol('owner');
/** However small the budget, a segment may hold the thread this long, as loading a library can. */
const MIN_BLOCKING_MS = 200;
/** How long our own code may hold the thread in a refresh, on a busy machine, before a client takes the engine for hung. */
const BUSY_MS = 2000;

export interface Watchdog extends Guard {
  /** Whether a config's own code has run in this engine, or has left something behind that will. */
  hasRunConfigCode(): boolean;
  /** The engine's own. */
  folder: string | null;
  faults(): Fault[];
  setBudget(budgetMs: number): void;
  /** Runs a config's top level, which has a time limit of its own. The timers and promises that it leaves are watched. */
  runTopLevel<T>(owner: number, task: () => T): T;
  /** The name of the segment whose code is running. */
  runningName(): string | undefined;
  /** Keeps clients waiting for as long as a task takes. */
  whileBusy<T>(task: () => Promise<T>): Promise<T>;
}

export function openWatchdog(engine: Omit<WatchedEngine, 'cells'>): Watchdog {
  const cells = new Int32Array(new SharedArrayBuffer(4 * Object.keys(CELL).length));
  const names = new Map<number, string>();
  let thread: Worker | undefined;
  /** 0 while our own code runs. */
  let running = 0;
  let topLevel: { owner: number; hasLeftWork: boolean } | null = null;
  let busyTasks = 0;
  let isMarkedBusy = false;
  cells[CELL.limitMs] = MIN_BLOCKING_MS;

  function switchTo(owner: number): void {
    if (owner === running) return;
    // An odd count tells the thread that a config's code has run, and that the event loop has not turned since.
    if (owner !== 0 && Atomics.load(cells, CELL.turns) % 2 === 0) {
      setImmediate(() => Atomics.add(cells, CELL.turns, 1));
      Atomics.add(cells, CELL.turns, 1);
      Atomics.notify(cells, CELL.turns);
    }
    running = owner;
    Atomics.store(cells, CELL.running, owner);
    if (owner !== 0) Atomics.store(cells, CELL.lastRun, owner);
  }

  function runAs<T>(owner: number, task: () => T): T {
    const previous = running;
    switchTo(owner);
    try {
      return task();
    } finally {
      switchTo(previous);
    }
  }

  // Every timer, promise and callback belongs to whoever was running when it was made. This slows every promise.
  const hook = createHook({
    init(_id, _type, _trigger, resource) {
      Reflect.set(resource, OWNER, topLevel?.owner ?? running);
      if (topLevel) topLevel.hasLeftWork = true;
    },
    before: () => switchTo(Reflect.get(executionAsyncResource(), OWNER) ?? 0),
    after: () => switchTo(0),
  });

  function start(): void {
    hook.enable();
    const workerData: WatchedEngine = { ...engine, cells };
    thread ??= new Worker(join(__dirname, 'watchdog.cjs'), { workerData, env: {} }).on('error', () => {});
  }

  function tellClients(): void {
    isMarkedBusy = busyTasks > 0;
    if (engine.folder)
      markBusy(engine.folder, isMarkedBusy ? BUSY_MS + Atomics.load(cells, CELL.limitMs) : 0);
  }

  return {
    run(slot, phase, task) {
      if (slot.isBuiltIn) return task();
      const owner = ownerOf(slot.id, phase);
      if (!thread) start();
      names.set(owner, slot.name);
      return runAs(owner, task);
    },
    unguarded: (task) => runAs(0, task),
    runTopLevel(owner, task) {
      const run = { owner, hasLeftWork: false };
      tellClients();
      topLevel = run;
      hook.enable();
      try {
        return task();
      } finally {
        topLevel = null;
        if (run.hasLeftWork) start();
        if (!thread) hook.disable();
      }
    },
    hasRunConfigCode: () => thread !== undefined,
    folder: engine.folder,
    faults: () => faultsInForce(engine.faults, Date.now()),
    setBudget: (budgetMs) => void Atomics.store(cells, CELL.limitMs, Math.max(budgetMs, MIN_BLOCKING_MS)),
    runningName: () => names.get(running),
    async whileBusy(task) {
      busyTasks++;
      // Most frames are over before any client would wonder. A large budget allows long reads, which no timer interrupts.
      if (Atomics.load(cells, CELL.limitMs) > MIN_BLOCKING_MS) tellClients();
      const timer = setInterval(tellClients, HUNG_AFTER_MS / 4);
      try {
        return await task();
      } finally {
        clearInterval(timer);
        busyTasks--;
        if (isMarkedBusy) tellClients();
      }
    },
  };
}
