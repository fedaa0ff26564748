import { InputError, messageOf } from './errors.ts';

// The one module of the core that asks where it runs. Node's modules are fetched by name at run time, so bundlers never see them.
const nodeProcess = typeof process === 'object' && typeof process.getBuiltinModule === 'function' ? process : undefined;

export const nodeModule: NodeJS.Process['getBuiltinModule'] | undefined = nodeProcess?.getBuiltinModule;

export const hardwareThreads = (): number =>
  nodeModule?.('node:os').availableParallelism() ?? navigator.hardwareConcurrency;

/** Told how many bytes of a file have arrived, and how many it has if the server says. */
export type OnDownload = (url: string, loaded: number, total: number) => void;

export async function readBytes(url: URL, onDownload?: OnDownload): Promise<Uint8Array<ArrayBuffer>> {
  if (nodeModule && url.protocol === 'file:')
    return nodeModule('node:fs').promises.readFile(url) as Promise<Uint8Array<ArrayBuffer>>;
  const response = await fetch(url);
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  const total = Number(response.headers.get('content-length'));
  let loaded = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      loaded += chunk.length;
      onDownload?.(url.href, loaded, Math.max(total, loaded));
      controller.enqueue(chunk);
    },
  });
  return new Uint8Array(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
}

/** Unpacks gzip, or raw deflate, and gives up once the result passes `limit` bytes. */
export async function inflate(bytes: Uint8Array<ArrayBuffer>, limit: number, format: 'gzip' | 'deflate-raw' = 'gzip') {
  try {
    if (nodeModule && format === 'gzip') {
      // Several times faster than the stream below, and off the main thread.
      const gunzip = nodeModule('node:util').promisify(nodeModule('node:zlib').gunzip);
      return (await gunzip(bytes, { maxOutputLength: limit, chunkSize: 1 << 23 })) as Uint8Array<ArrayBuffer>;
    }
    let size = 0;
    const guard = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, controller) {
        if ((size += chunk.length) > limit) controller.error(new RangeError('too large'));
        else controller.enqueue(chunk);
      },
    });
    const chunks: Uint8Array<ArrayBuffer>[] = [];
    const reader = new Blob([bytes])
      .stream()
      .pipeThrough(new DecompressionStream(format))
      .pipeThrough(guard)
      .getReader();
    for (let next = await reader.read(); !next.done; next = await reader.read())
      chunks.push(next.value as Uint8Array<ArrayBuffer>);
    return new Uint8Array(await new Blob(chunks).arrayBuffer());
  } catch (error) {
    if (error instanceof RangeError)
      throw new InputError(`Unpacked, it passes the limit of ${limit.toLocaleString('en')} bytes.`);
    throw new InputError(`It is damaged or cut off (${messageOf(error)}).`);
  }
}

export async function deflate(bytes: Uint8Array<ArrayBuffer>, format: 'gzip' | 'deflate-raw' = 'gzip') {
  return new Uint8Array(
    await new Response(new Blob([bytes]).stream().pipeThrough(new CompressionStream(format))).arrayBuffer(),
  );
}

export const isGzip = (bytes: Uint8Array): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;
