declare module 'saxen' {
  type Decode = (text: string) => string;

  export class Parser {
    on(
      event: 'openTag',
      handler: (name: string, attrs: () => Record<string, string>) => void,
    ): this;
    on(event: 'closeTag', handler: (text: string) => void): this;
    on(event: 'text', handler: (text: string, decode: Decode) => void): this;
    write(xml: string): this;
    end(): void;
  }

  export const decode: Decode;
}
